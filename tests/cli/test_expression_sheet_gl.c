#include "cli/run_tool.h"
#include "support/files.h"
#include "support/test.h"
#include "toolkit/picture.h"

#include <string.h>
#include <unistd.h>

enum {
    CELL_PX = 96,
    ROW_PX = 120, ///< With its labels.
};

static int pixels_apart(const picture *sheet, int first_cell, int second_cell) {
    int count = 0;
    for (int i = 0; i < CELL_PX * CELL_PX; i++) {
        const int x = i % CELL_PX;
        const int y = i / CELL_PX;
        count +=
            memcmp(
                picture_pixel(sheet, first_cell % 9 * CELL_PX + x, first_cell / 9 * ROW_PX + y),
                picture_pixel(sheet, second_cell % 9 * CELL_PX + x, second_cell / 9 * ROW_PX + y),
                3) != 0;
    }
    return count;
}

static picture read_sheet(const path *file) {
    picture sheet = {0};
    assert_ok(picture_read(file->text, &sheet, &error));
    assert_true(sheet.width_px == 9 * CELL_PX && sheet.height_px == 6 * ROW_PX);
    return sheet;
}

TEST(each_of_the_54_cells_shows_another_face) {
    const path out = make_path("%s/sheet.png", scratch_folder().text);
    const tool_run run = RUN_TOOL("sheet", asset_path("packs/toon/bear/bear.glb").text, "--size",
                                  "96", "-o", out.text);
    assert_exit(run, 0);
    assert_contains(run.out, "of ARKit's 52 shapes");
    picture sheet = read_sheet(&out);
    for (int cell = 0; cell < 54; cell++) {
        for (int other = 0; other < cell; other++) {
            assert_true(pixels_apart(&sheet, cell, other) > 20);
        }
    }
    picture_destroy(&sheet);
}

// A triangle 100 units tall and far from the origin, whose one target, "Aah", lowers it.
static path write_triangle(void) {
    static const float numbers[] = {500, 0,   0, 600, 0,   0, 550, 100, 0, //
                                    0,   -20, 0, 0,   -20, 0, 0,   -10, 0};
    const path folder = scratch_folder();
    write_file(make_path("%s/data/a b.bin", folder.text).text, numbers, sizeof numbers);
    const path model = make_path("%s/tri\"angle.gltf", folder.text);
    write_text(
        model.text,
        "{\"asset\": {\"version\": \"2.0\"}, \"scenes\": [{\"nodes\": [0]}],"
        "\"nodes\": [{\"mesh\": 0}], \"meshes\": [{\"extras\": {\"targetNames\": [\"Aah\"]},"
        "\"primitives\": [{\"attributes\": {\"POSITION\": 0}, \"targets\": [{\"POSITION\": 1}]}]}],"
        "\"accessors\": [{\"bufferView\": 0, \"componentType\": 5126, \"count\": 3, \"type\": "
        "\"VEC3\"}, {\"bufferView\": 0, \"byteOffset\": 36, \"componentType\": 5126, \"count\": 3,"
        "\"type\": \"VEC3\"}], \"bufferViews\": [{\"buffer\": 0, \"byteLength\": 72}],"
        "\"buffers\": [{\"uri\": \"data/a%20b.bin\", \"byteLength\": 72}]}");
    return model;
}

TEST(a_model_without_arkit_names_needs_aliases) {
    const path model = write_triangle();
    const path out = make_path("%s/sheet.png", scratch_folder().text);
    tool_run run = RUN_TOOL("sheet", model.text, "-o", out.text);
    assert_exit(run, 1);
    assert_contains(run.err, "--shape. Its targets are: \"Aah\"");
    assert_int_equal(access(out.text, F_OK), -1);
    assert_exit(RUN_TOOL("sheet", model.text, "--shape", "jaw=Aah", "-o", out.text), 2);

    run = RUN_TOOL("sheet", model.text, "--shape", "jawOpen=Aah", "--size", "96", "-o", out.text);
    assert_exit(run, 0);
    assert_contains(run.out, "has 1 of ARKit's 52 shapes; it lacks browDownLeft, browDownRight");
    picture sheet = read_sheet(&out);
    // Neither helper nor reformer opens its jaw in anger; both do in surprise.
    assert_int_equal(pixels_apart(&sheet, 36, 37), 0);
    assert_true(pixels_apart(&sheet, 36, 27) > 100);
    picture_destroy(&sheet);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_of_the_54_cells_shows_another_face),
        cmocka_unit_test(a_model_without_arkit_names_needs_aliases),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
