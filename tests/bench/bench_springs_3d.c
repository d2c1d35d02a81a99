// An update of one spring chain, at several lengths. The time a joint should not grow with them.
#include "nodes/tile_3d.h"
#include "support/timing.h"

#include <math.h>
#include <stdio.h>

enum {
    ROUNDS = 100
};

static harness *play_chain(int joint_count) {
    char *text = NULL;
    size_t size = 0;
    FILE *json = open_memstream(&text, &size);
    fputs("'nodes':[", json);
    for (int joint = 1; joint < joint_count; joint++) {
        fprintf(json, "{'name':'j%d','translation':[0,0.001,0],'children':[%d]},", joint, joint);
    }
    fputs("{'mesh':0}],'meshes':[{'primitives':[" CARD(0, 0.01, 0, 0.01, 0, "}") "]}]", json);
    fclose(json);
    harness *app = tile_create_with(
        "{'nodes':[{'type':'3dModel'," MODEL ",'maxcount':1,'springs':[{'joint':'j1'}]}]}", text);
    free(text);
    return app;
}

static double time_update_ns(int joint_count) {
    harness *app = play_chain(joint_count);
    double times_ns[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        const harness_face face = {.x_px = 360 + 50 * sinf(0.3f * (float)round), .y_px = 640};
        const fsk_tracking tracking = harness_tracking(app, round * 33, &face, 1);
        fsk_player_submit_faces(app->player, &tracking, NULL);
        const double start = thread_time_ns();
        fsk_player_update(app->player, tracking.time_us, NULL);
        times_ns[round] = thread_time_ns() - start;
    }
    harness_destroy(app);
    return median(times_ns, ROUNDS);
}

int main(void) {
    double shortest_ns_a_joint = 0;
    for (int joint_count = 125; joint_count <= 8000; joint_count *= 4) {
        const double time_ns = time_update_ns(joint_count);
        shortest_ns_a_joint = joint_count == 125 ? time_ns / joint_count : shortest_ns_a_joint;
        printf("%5d joints: %8.1f us; a joint takes %.2f times as long as with 125\n", joint_count,
               time_ns / 1e3, time_ns / joint_count / shortest_ns_a_joint);
    }
    return 0;
}
