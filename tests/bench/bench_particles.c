// Updating and building 2,000 particles, beside tracking five faces.
#include "player/harness.h"
#include "support/timing.h"

#include <stdio.h>

enum {
    ROUNDS = 2000,
    CASE_COUNT = 3,
};

#define EMITTER                                                                                    \
    "'emitter':{'rate':1000,'life':2000,'speed':[0.2,1],'gravity':1,'drag':[1,2],'spin':[-90,90]," \
    "'flutter':300,'colors':['#ff0000','#00ff00'],'opacityOverLife':[1,1,0],'sizeOverLife':[0,1,"  \
    "1]"

int main(void) {
    static const char *const names[CASE_COUNT] = {"tracking five faces", "on the screen",
                                                  "on a face, and staying"};
    static const uint32_t face_counts[CASE_COUNT] = {5, 0, 1};
    harness *apps[CASE_COUNT] = {
        harness_play(NULL),
        harness_create("{'nodes':[{'type':'particles','dirname':'a'," EMITTER "}}]}"),
        harness_create("{'nodes':[{'type':'particles','dirname':'a','facePos':46," EMITTER
                       ",'stay':true}}]}")};
    static double times_ns[CASE_COUNT][ROUNDS];
    for (int i = 0; i < ROUNDS * CASE_COUNT; i++) {
        harness *app = apps[i % CASE_COUNT];
        const int round = i / CASE_COUNT;
        harness_face faces[5];
        for (int face = 0; face < 5; face++) {
            faces[face] = (harness_face){face, .x_px = 300.0f + (float)(round % 50),
                                         .y_px = 250.0f * (float)face};
        }
        fsk_player_set_smoothing(app->player, true);
        const fsk_tracking tracking =
            harness_tracking(app, round * 33LL, faces, face_counts[i % CASE_COUNT]);
        const double start = thread_time_ns();
        assert_ok(fsk_player_submit_faces(app->player, &tracking, &error));
        harness_update(app, round * 33LL);
        times_ns[i % CASE_COUNT][round] = thread_time_ns() - start;
    }
    for (int i = 0; i < CASE_COUNT; i++) {
        const double time_ns = median(times_ns[i], ROUNDS);
        printf("  %-24s %5u particles, %u draw calls %6.1f us %5.1f times\n", names[i],
               apps[i]->list->vertex_count / 4, apps[i]->list->commands.count, time_ns / 1e3,
               time_ns / median(times_ns[0], ROUNDS));
        harness_destroy(apps[i]);
    }
    return 0;
}
