#include "soak/every_kind.h"

#include "support/packs.h"
#include "support/test.h"

path every_kind_pack(int index) {
    static const char *const names[EVERY_KIND_PACK_COUNT] = {"effects", "motion", "materials"};
    SKIP_UNLESS(FSK_WITH_3D + FSK_WITH_EFFECTS + FSK_WITH_WEBP + FSK_WITH_MESHOPT == 4);
    return make_path("%s/tests/compat/packs/%s", FSK_SOURCE_DIR, names[index]);
}

const fsk_camera_frame *every_kind_camera(void) {
    static const uint8_t luma[] = {200, 90, 150, 170, 60, 210, 130, 150};
    static const uint8_t chroma[] = {110, 150, 115, 140};
    static const uint8_t inside[] = {0, 255, 255, 0};
    static const fsk_camera_mask person = {sizeof person, .name = "person", .width_px = 4,
                                           .height_px = 1, .plane = {.bytes = inside}};
    static const fsk_camera_frame frame = {sizeof frame,
                                           FSK_CAMERA_NV12,
                                           .width_px = 4,
                                           .height_px = 2,
                                           .masks = &person,
                                           .mask_count = 1,
                                           .planes = {{.bytes = luma}, {.bytes = chroma}}};
    return &frame;
}
