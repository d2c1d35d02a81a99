// `facesticker import`: converts a model to one compact .glb, or an .hdr file to an environment.
#include "command.h"
#include "import/import.h"
#include "toolkit/file.h"

static int run(const arguments *given) {
    const char *path = argument_operand(given);
    const char *output_path = argument_text(given, "output");
    const bool is_environment = file_has_extension(path, ".hdr");
    const char *extension = is_environment ? ".png" : ".glb";
    if (!file_has_extension(output_path, extension)) {
        return usage_error(given, "--output is '%s', but must end in %s", output_path, extension);
    }
    const double tolerance = argument_number(given, "tolerance", IMPORT_DEFAULT_TOLERANCE);
    fsk_error error;
    return exit_code(is_environment ? import_environment(path, output_path, &error)
                                    : import_model(path, output_path, tolerance, true, &error),
                     &error);
}

const command import_command = {
    .name = "import",
    .operand = "FILE",
    .summary = "Convert a model (FBX, glTF, Draco and others) to .glb, or an .hdr to .png",
    .details = "Embeds textures, removes animation keys that are not needed, and reports how far\n"
               "that moved any vertex.\n\n"
               "  facesticker import rabbit.fbx -o rabbit.glb\n"
               "  facesticker import room.hdr -o room.png\n",
    .options =
        {
            {"output", "OUT", "the file to write", .letter = 'o', .required = true},
            {"tolerance", "FRACTION", "how far a vertex may move, in model sizes (default 0.0002)",
             .type = OPTION_NUMBER, .min = 0, .max = 1},
        },
    .run = run,
};
