// A frame of 2D stickers at 1280 × 720, beside two ways that apps draw them without the library:
//   (a) decode the frame's PNG and make a texture at each draw;
//   (b) keep one texture for each frame.
// Both place each quad with a matrix of its own and draw it alone. They neither smooth the faces
// nor restore GL state, and their files are in memory already.
//
//     bench_sprites_gl [PACK_FOLDER]
#include "face/posed_face.h"
#include "gl/fixture.h"
#include "nodes/sticker.h"
#include "pack/pack.h"
#include "support/files.h"
#include "support/test.h"
#include "support/timing.h"

#include <facesticker/player.h>

#include <GLES2/gl2.h>
#include <cglm/cglm.h>
#include <stdio.h>
#include <time.h>

// The baselines decode with plain stb_image, not with the library's reader of rows.
#ifndef __clang_analyzer__
#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#endif
#define STBI_ONLY_PNG
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb_image.h>

enum {
    MOST_FACES = 5,
    MOST_FRAMES = 256,
    FRAMES_A_ROUND = 9,
    ROUNDS = 40,
    FRAME_US = 33333,
};

typedef enum method {
    DECODING,
    CACHED,
    LIBRARY,
    LIBRARY_UNRESTORED,
    METHOD_COUNT
} method;

typedef enum span {
    IN_A_ROW,    ///< Update and submit, frame after frame, while the caches are warm.
    SUBMIT,      ///< The same when the last frame was finished first, as a camera's would be.
    WITH_FACES,  ///< That, and fsk_player_submit_faces.
    WITH_FINISH, ///< That, and glFinish.
    SPAN_COUNT
} span;

typedef struct plain_frame {
    char *png;
    size_t png_bytes;
    GLuint texture;
} plain_frame;

typedef struct frame_input {
    int64_t time_us;
    posed_face points[MOST_FACES];
    fsk_face faces[MOST_FACES];
    uint32_t face_count;
} frame_input;

static gl_fixture fixture;
static fsk_pack *pack;
static plain_frame frames[FSK_MAX_NODES][MOST_FRAMES];
static GLuint plain_program, plain_quad;
static GLint plain_mvp;
static fsk_player *players[METHOD_COUNT];
static fsk_renderer *renderers[METHOD_COUNT];
static fsk_draw_list *lists[METHOD_COUNT];

static GLuint decode_to_texture(const plain_frame *frame) {
    picture image = {0};
    image.pixels = stbi_load_from_memory((const stbi_uc *)frame->png, (int)frame->png_bytes,
                                         &image.width_px, &image.height_px, NULL, 4);
    assert_non_null(image.pixels);
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, image.width_px, image.height_px, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, image.pixels);
    stbi_image_free(image.pixels);
    return texture;
}

static void prepare_baselines(const char *folder) {
    static const float corners[] = {-1, -1, 1, -1, -1, 1, 1, 1};
    static const char *const sources[] = {
        "attribute vec2 corner; uniform mat4 mvp; varying vec2 uv;"
        "void main() { gl_Position = mvp * vec4(corner, 0, 1); uv = corner * 0.5 + 0.5; }",
        "precision mediump float; uniform sampler2D image; varying highp vec2 uv;"
        "void main() { gl_FragColor = texture2D(image, uv); }"};
    plain_program = glCreateProgram();
    for (int i = 0; i < 2; i++) {
        const GLuint shader = glCreateShader(i ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
        glShaderSource(shader, 1, &sources[i], NULL);
        glCompileShader(shader);
        glAttachShader(plain_program, shader);
    }
    glLinkProgram(plain_program);
    plain_mvp = glGetUniformLocation(plain_program, "mvp");
    glGenBuffers(1, &plain_quad);
    glBindBuffer(GL_ARRAY_BUFFER, plain_quad);
    glBufferData(GL_ARRAY_BUFFER, sizeof corners, corners, GL_STATIC_DRAW);

    for (int node = 0; node < pack->config.node_count; node++) {
        const fsk_node *config = pack->config.nodes[node];
        if (config->kind != &fsk_sticker_kind ||
            ((const fsk_sticker *)config)->anchor.landmark_count != 1 ||
            config->frame_count > MOST_FRAMES) {
            FAIL("the baselines play only 2dAnim nodes on one landmark, of up to %d frames",
                 MOST_FRAMES);
        }
        for (int index = 0; index < config->frame_count; index++) {
            plain_frame *frame = &frames[node][index];
            const path file =
                make_path("%s/%s/%s_%03d.png", folder, config->dirname, config->dirname, index);
            frame->png = read_file(file.text, &frame->png_bytes);
            frame->texture = decode_to_texture(frame);
        }
    }
}

// The placement of docs/pack-format.md.
static void find_mvp(const fsk_sticker *node, const posed_face *face, const fsk_face *angles,
                     mat4 mvp) {
    const float half_width = POSED_WIDTH_PX / 2.0f;
    const float half_height = POSED_HEIGHT_PX / 2.0f;
    const float *anchor = face->points[node->anchor.landmarks[0]];
    const float width = node->quad.ratio * points_apart(face->points[node->start_index],
                                                        face->points[node->end_index]);
    const float height = width * node->quad.height / node->quad.width;
    glm_mat4_zero(mvp);
    mvp[0][0] = 1 / half_width;
    mvp[1][1] = 1 / half_height;
    mvp[2][3] = 1 / (3 * half_height);
    mvp[3][3] = 1;
    glm_translate(mvp, (vec3){anchor[0] - half_width, anchor[1] - half_height, 0});
    glm_rotate_z(mvp, angles->roll, mvp);
    glm_rotate_y(mvp, angles->yaw, mvp);
    glm_rotate_x(mvp, angles->pitch, mvp);
    glm_scale(mvp, (vec3){width / 2, height / 2, 1});
    glm_translate(mvp, (vec3){node->quad.offset[0], node->quad.offset[1], 0});
}

static void draw_baseline(method way, const frame_input *now) {
    glUseProgram(plain_program);
    glViewport(0, 0, POSED_WIDTH_PX, POSED_HEIGHT_PX);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glBindBuffer(GL_ARRAY_BUFFER, plain_quad);
    glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, NULL);
    glEnableVertexAttribArray(0);
    for (int node = 0; node < pack->config.node_count; node++) {
        const fsk_node *config = pack->config.nodes[node];
        const plain_frame *frame =
            &frames[node][now->time_us / config->frame_duration_us % config->frame_count];
        for (uint32_t face = 0; face < now->face_count; face++) {
            const GLuint texture = way == CACHED ? frame->texture : decode_to_texture(frame);
            mat4 mvp;
            find_mvp((const fsk_sticker *)config, &now->points[face], &now->faces[face], mvp);
            glBindTexture(GL_TEXTURE_2D, texture);
            glUniformMatrix4fv(plain_mvp, 1, GL_FALSE, mvp[0]);
            glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
            if (way == DECODING) {
                glDeleteTextures(1, &texture);
            }
        }
    }
    glDisable(GL_BLEND);
}

// The tracker's thread does this, so it is timed separately.
static void submit_faces(method way, const frame_input *now) {
    const fsk_tracking tracking = posed_as_tracking(now->faces, now->face_count, now->time_us);
    if (way >= LIBRARY && fsk_player_submit_faces(players[way], &tracking, NULL)) {
        FAIL("the faces were refused");
    }
}

static void draw_frame(method way, const frame_input *now) {
    const fsk_view view = FSK_INIT(fsk_view, .width_px = POSED_WIDTH_PX,
                                   .height_px = POSED_HEIGHT_PX, .top_down = true);
    if (way < LIBRARY) {
        draw_baseline(way, now);
    } else if (fsk_player_update(players[way], now->time_us, NULL) ||
               fsk_player_build(players[way], &view, lists[way], NULL) ||
               fsk_renderer_draw(renderers[way], lists[way], NULL)) {
        FAIL("a frame failed");
    }
}

static void pose_faces(int frame, uint32_t face_count, frame_input *now) {
    now->time_us = (int64_t)frame * FRAME_US;
    now->face_count = face_count;
    for (uint32_t i = 0; i < face_count; i++) {
        const float phase = (float)frame * 0.04f + (float)i;
        const posing pose = {.x = POSED_WIDTH_PX * (float)(i + 1) / (float)(face_count + 1) +
                                  20 * sinf(phase),
                             .y = 400 + 20 * cosf(phase),
                             .width_px = 200,
                             .yaw = 0.3f * sinf(phase),
                             .pitch = 0.15f * cosf(phase),
                             .roll = 0.2f * sinf(0.7f * phase)};
        now->points[i] = pose_face(pose);
        now->faces[i] = posed_as_face(&now->points[i]);
        now->faces[i].has_angles = true;
        now->faces[i].yaw = pose.yaw;
        now->faces[i].pitch = pose.pitch;
        now->faces[i].roll = pose.roll;
    }
}

// A software renderer's threads do the work of a GPU.
static double process_time_ns(void) {
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

// Reading a clock is a system call that takes a tenth as long as a frame, so one read is measured
// each time and taken off.
static void time_frame(method way, const frame_input *now, bool finishes,
                       double times_ns[SPAN_COUNT]) {
    const double process_start_ns = process_time_ns();
    const double before_ns = thread_time_ns();
    const double start_ns = thread_time_ns();
    submit_faces(way, now);
    const double handed_ns = thread_time_ns();
    draw_frame(way, now);
    const double drawn_ns = thread_time_ns();
    times_ns[finishes ? SUBMIT : IN_A_ROW] = drawn_ns - handed_ns - (start_ns - before_ns);
    if (finishes) {
        glFinish();
        times_ns[WITH_FINISH] = process_time_ns() - process_start_ns;
        times_ns[WITH_FACES] = drawn_ns - start_ns - 2 * (start_ns - before_ns);
    }
}

// Keeps the round's median frame.
static void time_round(method way, int round, uint32_t face_count,
                       double times_us[SPAN_COUNT][ROUNDS]) {
    double frames_ns[FRAMES_A_ROUND][SPAN_COUNT];
    for (int i = 0; i < 2 * FRAMES_A_ROUND; i++) {
        frame_input now;
        pose_faces(round * 2 * FRAMES_A_ROUND + i, face_count, &now);
        if (i == FRAMES_A_ROUND || i == 2 * FRAMES_A_ROUND - 1) {
            gl_context_clear(&fixture.context, 0x808080FF);
            glFinish();
        }
        time_frame(way, &now, i >= FRAMES_A_ROUND, frames_ns[i % FRAMES_A_ROUND]);
    }
    for (span kind = 0; kind < SPAN_COUNT; kind++) {
        double frames_us[FRAMES_A_ROUND];
        for (int i = 0; i < FRAMES_A_ROUND; i++) {
            frames_us[i] = frames_ns[i][kind] / 1000;
        }
        times_us[kind][round] = median(frames_us, FRAMES_A_ROUND);
    }
}

static double median_ratio(const double *slower, const double *faster) {
    double ratios[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        ratios[round] = faster ? slower[round] / faster[round] : slower[round];
    }
    return median(ratios, ROUNDS);
}

// Shows that all ways draw the same: the sum of the picture's differences from its background.
static double picture_sum(void) {
    fixture_read_pixels(&fixture);
    double sum = 0;
    for (int y = 0; y < POSED_HEIGHT_PX; y++) {
        for (int x = 0; x < POSED_WIDTH_PX; x++) {
            sum += abs(picture_pixel(&fixture.image, x, y)[1] - 0x80);
        }
    }
    return sum;
}

static void compare(uint32_t face_count) {
    static const char *const names[] = {"(a) decoding", "(b) cached", "library",
                                        "library, no restore"};
    for (method way = LIBRARY; way < METHOD_COUNT; way++) {
        assert_ok(fsk_player_create(NULL, &players[way], &error));
        assert_int_equal(fsk_player_set_pack(players[way], pack), FSK_OK);
    }
    double times_us[METHOD_COUNT][SPAN_COUNT][ROUNDS];
    double picture_sums[METHOD_COUNT];
    for (int round = 0; round < ROUNDS; round++) {
        // Each way goes first, and follows each of its neighbours, equally often.
        for (int turn = 0; turn < METHOD_COUNT; turn++) {
            const method way =
                (round / 2 + (round % 2 ? turn : METHOD_COUNT - turn)) % METHOD_COUNT;
            time_round(way, round, face_count, times_us[way]);
            picture_sums[way] = round == ROUNDS - 1 ? picture_sum() : 0;
        }
    }
    for (method way = 0; way < METHOD_COUNT; way++) {
        printf("%s%u  %-20s", way ? "" : "\n", face_count, names[way]);
        for (span kind = 0; kind < SPAN_COUNT; kind++) {
            const double *own = times_us[way][kind];
            printf("%9.1f%6.1f%6.2f", median_ratio(own, NULL),
                   median_ratio(times_us[DECODING][kind], own),
                   median_ratio(times_us[CACHED][kind], own));
        }
        printf("%7.2f\n", picture_sums[way] / picture_sums[CACHED]);
        fsk_player_destroy(players[way]);
    }
}

int main(int argument_count, char **arguments) {
    const path folder =
        argument_count > 1 ? make_path("%s", arguments[1]) : asset_path("packs/cat");
    assert_ok(gl_context_create(2, POSED_WIDTH_PX, POSED_HEIGHT_PX, &fixture.context, &error));
    assert_ok(picture_create(POSED_WIDTH_PX, POSED_HEIGHT_PX, &fixture.image, &error));
    assert_ok(fsk_pack_open(folder.text, NULL, &pack, &error));
    prepare_baselines(folder.text);
    for (method way = LIBRARY; way < METHOD_COUNT; way++) {
        const fsk_renderer_options options =
            FSK_INIT(fsk_renderer_options, .skip_state_restore = way == LIBRARY_UNRESTORED);
        assert_ok(fsk_renderer_create(&options, &renderers[way], &error));
        assert_ok(fsk_draw_list_create(NULL, &lists[way], &error));
    }
    printf("%s on %s; medians of %d rounds\n", pack->config.name, glGetString(GL_RENDERER), ROUNDS);
    printf("Each group: µs a frame, and the speed against (a) and (b).\n\n%-23s%21s%21s%21s%21s%7s",
           "faces", "submit, in a row", "submit, paced", "with the faces", "and glFinish", "drawn");
    compare(1);
    compare(MOST_FACES);

    for (method way = LIBRARY; way < METHOD_COUNT; way++) {
        fsk_renderer_destroy(renderers[way]);
        fsk_draw_list_destroy(lists[way]);
    }
    fsk_pack_release(pack);
    picture_destroy(&fixture.image);
    gl_context_destroy(&fixture.context);
    return 0;
}
