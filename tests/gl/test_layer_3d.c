#include "gl/fixture.h"
#include "gl/list_builder.h"
#include "gl/mock_driver.h"
#include "support/test.h"

#include <string.h>

// In sRGB, linear 0.25 is 0x89, 0.5 is 0xBC and 0.75 is 0xE1.

enum {
    SIDE_PX = 64
};

static const fsk_rect whole = {0, 0, SIDE_PX, SIDE_PX};

typedef struct scene {
    gl_fixture fixture;
    list_builder builder;
    fsk_draw_layer *layer;
} scene;

static void begin(scene *test) {
    fixture_open(&test->fixture, SIDE_PX, SIDE_PX, NULL);
    builder_begin(&test->builder, SIDE_PX, SIDE_PX);
    test->layer = builder_add_layer(&test->builder);
}

static void draw(scene *test, uint32_t background) {
    builder_end_layer(&test->builder);
    fixture_draw(&test->fixture, background, &test->builder.list);
}

static fsk_draw_mesh *paint(fsk_draw_mesh *mesh, float red, float green, float blue, float alpha) {
    memcpy(mesh->material.base_color, (float[]){red, green, blue, alpha}, sizeof(float[4]));
    return mesh;
}

// The target is divided into eight columns, each for one case.
static fsk_draw_mesh *column(scene *test, int index, float depth) {
    return builder_add_square(&test->builder, (fsk_rect){(float)index * 8, 0, 8, SIDE_PX}, depth);
}

#define assert_column(test, index, color)                                                          \
    assert_pixel(&(test)->fixture, (index)*8 + 4, 30, color, 1)

static int add_mesh_texture(list_builder *builder, int width_px, int height_px,
                            const void *pixels) {
    const int index = builder_add_texture(builder, width_px, height_px, pixels);
    builder->textures[index].for_meshes = true;
    return index;
}

static fsk_draw_mesh *lit_column(scene *test, int index) {
    fsk_draw_mesh *mesh = column(test, index, 0);
    mesh->material.unlit = false;
    return mesh;
}

// The expected colours are worked out from PBR Neutral's formula: 0.04 comes off, and white is F0.
TEST(a_surface_facing_the_light_shows_its_own_colour_and_darkens_as_it_turns) {
    scene test;
    begin(&test);
    paint(lit_column(&test, 0), 0.5f, 0.25f, 0.7f, 0.1f);
    memcpy(lit_column(&test, 1)->light_from_mesh, (float[9]){[6] = 0.01f}, sizeof(float[9]));
    lit_column(&test, 2)->light_from_mesh[8] = -1;
    paint(column(&test, 3, 0), 0.5f, 0.002f, 1, 1)->light_from_mesh[8] = -1;
    paint(lit_column(&test, 4), 0.2f, 0, 0, 1)->material.emission[0] = 0.3f;
    lit_column(&test, 5);
    draw(&test, 0);
    assert_column(&test, 0, 0xB57FD4FF);
    assert_column(&test, 1, 0xB5B5B5FF);
    assert_column(&test, 2, 0x7E7E7EFF);
    assert_column(&test, 3, 0xBC07FFFF);
    assert_column(&test, 4, 0xBC0000FF);
    assert_column(&test, 5, 0xF0F0F0FF);
    assert_column(&test, 6, 0);
    fixture_close(&test.fixture);
}

TEST(textures_and_vertex_colours_multiply_in_linear_light) {
    static const uint8_t texel[] = {0xBC, 0x40, 0xFF, 0};
    static const fsk_surface_vertex grey[] = {{.color = {0xBC, 255, 0x10, 255}},
                                              {.color = {0xBC, 255, 0x10, 255}},
                                              {.color = {0xBC, 255, 0x10, 255}},
                                              {.color = {0xBC, 255, 0x10, 255}}};
    scene test;
    begin(&test);
    const int skin = add_mesh_texture(&test.builder, 1, 1, texel);
    column(&test, 0, 0)->material.base_texture = skin;
    fsk_draw_mesh *both = column(&test, 1, 0);
    both->material.base_texture = skin;
    both->surface_buffer = builder_add_buffer(&test.builder, grey, sizeof grey, false);
    fsk_draw_mesh *glowing = paint(lit_column(&test, 2), 0, 0, 0, 1);
    glowing->material.emission_texture = skin;
    memcpy(glowing->material.emission, (float[]){0.5f, 1, 0}, sizeof(float[3]));
    draw(&test, 0);
    assert_column(&test, 0, 0xBC40FFFF);
    assert_column(&test, 1, 0x8A4010FF);
    assert_column(&test, 2, 0x894000FF);
    fixture_close(&test.fixture);
}

TEST(back_faces_are_culled_or_lit_from_their_own_side) {
    scene test;
    begin(&test);
    for (int i = 0; i < 3; i++) {
        // Turned round: the corners run clockwise, and the normals point away.
        fsk_draw_mesh *mesh =
            builder_add_square(&test.builder, (fsk_rect){(float)i * 8 + 8, 0, -8, SIDE_PX}, 0);
        mesh->light_from_mesh[8] = -1;
        mesh->material.unlit = false;
        mesh->material.double_sided = i == 1;
        mesh->front_is_clockwise = i == 2;
    }
    draw(&test, 0);
    assert_column(&test, 0, 0);
    assert_column(&test, 1, 0xF0F0F0FF);
    assert_column(&test, 2, 0x7E7E7EFF);
    fixture_close(&test.fixture);
}

TEST(the_nearer_surface_wins_and_the_occluder_shows_the_background) {
    scene test;
    begin(&test);
    column(&test, 0, 0)->material.surface = FSK_SURFACE_OCCLUDER;
    column(&test, 1, 0)->material.surface = FSK_SURFACE_OCCLUDER;
    paint(column(&test, 1, -0.5f), 0, 1, 0, 1);
    paint(column(&test, 2, 0.499f), 0, 0, 1, 1);
    paint(builder_add_square(&test.builder, whole, 0.5f), 1, 0, 0, 1);
    draw(&test, 0x336699FF);
    assert_column(&test, 0, 0x336699FF);
    assert_column(&test, 1, 0x00FF00FF);
    assert_column(&test, 2, 0x0000FFFF);
    assert_column(&test, 3, 0xFF0000FF);
    fixture_close(&test.fixture);
}

TEST(masked_and_blended_surfaces_show_the_background_not_black) {
    scene test;
    begin(&test);
    for (int i = 0; i < 2; i++) {
        fsk_draw_mesh *mesh = paint(column(&test, i, 0), 1, 0, 0, i ? 0.6f : 0.4f);
        mesh->material.surface = FSK_SURFACE_MASKED;
        mesh->material.alpha_cutoff = 0.5f;
    }
    paint(column(&test, 2, 0), 1, 0, 0, 0.5f)->material.surface = FSK_SURFACE_BLENDED;
    paint(column(&test, 3, 0), 0, 0, 0, 0)->material.surface = FSK_SURFACE_BLENDED;
    paint(column(&test, 4, 0), 1, 0, 0, 1)->opacity = 0.25f;
    paint(column(&test, 5, 0), 1, 0, 0, 0.5f)->material.surface = FSK_SURFACE_BLENDED;
    paint(column(&test, 5, 0.5f), 0, 0, 1, 0.5f)->material.surface = FSK_SURFACE_BLENDED;
    draw(&test, 0xFFFFFFFF);
    assert_column(&test, 0, 0xFFFFFFFF);
    assert_column(&test, 1, 0xFF0000FF);
    assert_column(&test, 2, 0xFF8080FF);
    assert_column(&test, 3, 0xFFFFFFFF);
    assert_column(&test, 4, 0xFFBFBFFF);
    assert_pixel(&test.fixture, 44, 30, 0x8040BFFF, 2);
    fixture_close(&test.fixture);
}

TEST(textures_wrap_as_asked_and_do_not_alias_when_small) {
    static const uint8_t halves[2][4] = {{255, 0, 0, 255}, {0, 0, 255, 255}};
    static const fsk_surface_vertex twice[] = {{{0, 0}, {255, 255, 255, 255}},
                                               {{2, 0}, {255, 255, 255, 255}},
                                               {{0, 1}, {255, 255, 255, 255}},
                                               {{2, 1}, {255, 255, 255, 255}}};
    static const uint32_t expected[][2] = {[FSK_WRAP_CLAMP] = {0x0000FFFF, 0x0000FFFF},
                                           [FSK_WRAP_REPEAT] = {0xFF0000FF, 0x0000FFFF},
                                           [FSK_WRAP_MIRROR] = {0x0000FFFF, 0xFF0000FF}};
    static uint8_t stripes[1024][4];
    for (int x = 0; x < 1024; x++) {
        memset(stripes[x], x % 4 ? 0 : 255, 4);
    }
    scene test;
    begin(&test);
    const int skins[] = {add_mesh_texture(&test.builder, 2, 1, halves),
                         add_mesh_texture(&test.builder, 1024, 1, stripes)};
    for (int row = 0; row < 4; row++) {
        fsk_draw_mesh *mesh =
            builder_add_square(&test.builder, (fsk_rect){0, (float)row * 8, SIDE_PX, 8}, 0);
        mesh->surface_buffer = builder_add_buffer(&test.builder, twice, sizeof twice, false);
        mesh->material.base_texture = skins[row == 3];
        mesh->material.wrap[0] = row == 3 ? FSK_WRAP_REPEAT : row;
        mesh->material.nearest = true;
    }
    draw(&test, 0);
    for (int wrap = FSK_WRAP_CLAMP; wrap <= FSK_WRAP_MIRROR; wrap++) {
        assert_pixel(&test.fixture, 47, wrap * 8 + 4, expected[wrap][0], 0);
        assert_pixel(&test.fixture, 48, wrap * 8 + 4, expected[wrap][1], 0);
    }
    assert_pixel(&test.fixture, 21, 28, 0x404040FF, 2);
    fixture_close(&test.fixture);
}

TEST(edges_are_anti_aliased_and_land_where_the_matrix_says) {
    scene test;
    begin(&test);
    test.layer->area = (fsk_area){7, 11, 30, 21};
    builder_add_square(&test.builder, (fsk_rect){10.5f, 20.5f, 9.5f, 30}, 0);
    draw(&test, 0x000000FF);
    assert_pixel(&test.fixture, 9, 25, 0x000000FF, 0);
    assert_pixel(&test.fixture, 10, 25, 0x808080FF, 1);
    assert_pixel(&test.fixture, 10, 20, 0x404040FF, 1);
    assert_pixel(&test.fixture, 19, 31, 0xFFFFFFFF, 0);
    assert_pixel(&test.fixture, 20, 31, 0x000000FF, 0);
    assert_pixel(&test.fixture, 19, 32, 0x000000FF, 0);
    fixture_close(&test.fixture);
}

TEST(layers_and_sprites_stack_in_order_each_with_its_blend_mode) {
    scene test;
    begin(&test);
    paint(builder_add_square(&test.builder, whole, -0.9f), 1, 0, 0, 1);
    builder_end_layer(&test.builder);
    builder_add_sprite(&test.builder, builder_add_color(&test.builder, 0x008000FF),
                       FSK_BLEND_NORMAL, (fsk_rect){0, 0, 16, SIDE_PX});
    builder_add_layer(&test.builder)->blend = FSK_BLEND_ADD;
    paint(column(&test, 1, 0.9f), 0, 0, 1, 1);
    draw(&test, 0);
    assert_column(&test, 0, 0x008000FF);
    assert_column(&test, 1, 0x0080FFFF);
    assert_column(&test, 2, 0xFF0000FF);
    fixture_close(&test.fixture);
}

TEST(rigid_meshes_are_uploaded_once_and_animated_ones_each_frame) {
    fsk_shape_vertex moving[4];
    scene test;
    begin(&test);
    for (int i = 0; i < 2; i++) {
        test.builder.buffers[column(&test, i, 0)->index_buffer].id = 0;
    }
    const fsk_draw_mesh *animated = column(&test, 2, 0);
    memcpy(moving, test.builder.buffers[animated->shape_buffer].bytes, sizeof moving);
    test.builder.buffers[0].id = 0;
    test.builder.buffers[animated->shape_buffer] =
        (fsk_draw_buffer){.bytes = moving, .size_bytes = sizeof moving};
    draw(&test, 0);
    assert_column(&test, 2, 0xFFFFFFFF);

    const uint64_t uploaded = fixture_stats(&test.fixture).uploaded_bytes;
    const size_t allocations = test.fixture.heap.calls;
    for (int i = 0; i < 4; i++) {
        moving[i].position[0] += 1;
    }
    fixture_draw(&test.fixture, 0, &test.builder.list);
    assert_column(&test, 0, 0xFFFFFFFF);
    assert_column(&test, 1, 0xFFFFFFFF);
    assert_column(&test, 2, 0);
    assert_column(&test, 3, 0xFFFFFFFF);
    assert_int_equal(fixture_stats(&test.fixture).uploaded_bytes, uploaded);
    assert_int_equal(test.fixture.heap.calls, allocations);
    fixture_close(&test.fixture);
}

TEST(a_layer_drawn_in_tiles_has_no_seams) {
    mock_driver driver;
    const fsk_renderer_options options = mock_driver_begin(&driver);
    list_builder builder;
    builder_fill_with_every_kind(&builder);
    picture results[2];
    for (int tiled = 0; tiled < 2; tiled++) {
        driver = (mock_driver){.largest_texture_px = tiled ? 32 : 0};
        gl_fixture fixture;
        fixture_open(&fixture, SIDE_PX, SIDE_PX, &options);
        fixture_draw(&fixture, 0x336699FF, &builder.list);
        assert_int_equal(driver.draws, 2 + 5 * (tiled ? 16 : 1));
        results[tiled] = copy_picture(&fixture.image);
        fixture_close(&fixture);
    }
    assert_in_range(picture_distance(&results[0], &results[1]), 0, 2);
    picture_destroy(&results[0]);
    picture_destroy(&results[1]);
}

TEST(the_layers_buffers_are_freed_after_many_draws_without_3d) {
    scene test;
    begin(&test);
    column(&test, 0, 0);
    draw(&test, 0);
    const int in_use = count_gl_objects();
    list_builder empty;
    builder_begin(&empty, SIDE_PX, SIDE_PX);
    for (int i = 0; i < 250; i++) {
        assert_ok(fsk_renderer_draw(test.fixture.renderer, &empty.list, &error));
    }
    // Two mesh buffers, the white texture, and the framebuffer with its colour and depth.
    assert_int_equal(count_gl_objects(), in_use - 6);
    fixture_draw(&test.fixture, 0, &test.builder.list);
    assert_column(&test, 0, 0xFFFFFFFF);
    fixture_close(&test.fixture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_surface_facing_the_light_shows_its_own_colour_and_darkens_as_it_turns),
        cmocka_unit_test(textures_and_vertex_colours_multiply_in_linear_light),
        cmocka_unit_test(back_faces_are_culled_or_lit_from_their_own_side),
        cmocka_unit_test(the_nearer_surface_wins_and_the_occluder_shows_the_background),
        cmocka_unit_test(masked_and_blended_surfaces_show_the_background_not_black),
        cmocka_unit_test(textures_wrap_as_asked_and_do_not_alias_when_small),
        cmocka_unit_test(edges_are_anti_aliased_and_land_where_the_matrix_says),
        cmocka_unit_test(layers_and_sprites_stack_in_order_each_with_its_blend_mode),
        cmocka_unit_test(rigid_meshes_are_uploaded_once_and_animated_ones_each_frame),
        cmocka_unit_test(a_layer_drawn_in_tiles_has_no_seams),
        cmocka_unit_test(the_layers_buffers_are_freed_after_many_draws_without_3d),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
