// What only the tool reads: a Radiance file, or a model that may be compressed with Draco. It is
// refused with a message, or gives a file that the library opens.
#include "fuzz/fuzz.h"
#include "image/image.h"
#include "import/import.h"
#include "support/files.h"

#include <facesticker/model.h>

static void check_environment(const char *file) {
    size_t size = 0;
    char *bytes = read_file(file, &size);
    fsk_image_header header;
    require(fsk_image_measure(bytes, size, size, &header, NULL) == FSK_OK);
    free(bytes);
}

static void check_model(const char *file) {
    const fsk_model_options options = FSK_INIT(fsk_model_options, .skip_images = true);
    fsk_model *model = NULL;
    require(fsk_model_open(file, &options, &model, NULL) == FSK_OK);
    fsk_model_destroy(model);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static path folder;
    if (!folder.text[0]) {
        folder = scratch_folder();
    }
    const bool is_radiance = size > 0 && data[0] == '#';
    const path input = make_path("%s/in.%s", folder.text, is_radiance ? "hdr" : "glb");
    const path output = make_path("%s/out.%s", folder.text, is_radiance ? "png" : "glb");
    write_file(input.text, data, size);
    fsk_error error = {0};
    const fsk_result result = is_radiance ? import_environment(input.text, output.text, &error)
                                          : import_model(input.text, output.text,
                                                         IMPORT_DEFAULT_TOLERANCE, false, &error);
    if (result == FSK_OK) {
        (is_radiance ? check_environment : check_model)(output.text);
    } else {
        require(error.message[0]);
    }
    return 0;
}
