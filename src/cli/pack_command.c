// `facesticker pack`: makes the zip to ship.
#include "command.h"
#include "pack/shrink.h"
#include "toolkit/file.h"

#include <stdio.h>
#include <sys/stat.h>

static void print_problem(void *user, fsk_severity severity, const char *message) {
    fprintf(stderr, "%s: %s\n", severity == FSK_SEVERITY_ERROR ? "error" : "warning", message);
    ++*(int *)user;
}

static fsk_result write_and_check(const pack_files *files, const char *path, fsk_error *error) {
    TRY(write_zip(path, files->files, files->count, error));
    fsk_pack *pack = NULL;
    if (FSK_WITH_ZIP && fsk_pack_open(path, &FSK_INIT(fsk_pack_options, .check_every_frame = true),
                                      &pack, error) != FSK_OK) {
        return FAILURE(error, error->code, "the zip would not open: %s", error->message);
    }
    fsk_pack_release(pack);
    return FSK_OK;
}

static fsk_result make_zip(const arguments *given, pack_files *files, fsk_error *error) {
    const char *folder = argument_operand(given);
    const char *path = argument_text(given, "output");
    int problem_count = 0;
    const fsk_pack_options options = FSK_INIT(fsk_pack_options, .check_every_frame = true,
                                              .on_problem = print_problem, .user = &problem_count);
    const fsk_result opened = pack_files_read(folder, &options, files, error);
    if (problem_count > 0 && (opened != FSK_OK || argument_given(given, "strict"))) {
        return FAILURE(error, FSK_ERROR_FORMAT, "%s: is not packed, because of the above", folder);
    }
    TRY(opened);
    TRY(output_check_pack(path, folder, error));
    const bool makes_webp = argument_given(given, "webp") || argument_given(given, "quality");
    TRY(shrink_frames(files, makes_webp ? (int)argument_number(given, "quality", 100) : 0, error));
    output_file output;
    TRY(output_open(path, &output, error));
    TRY(output_close(&output, write_and_check(files, output.temp_path, error), error));
    struct stat zip = {0};
    stat(path, &zip);
    printf("Wrote %s\nbefore: %zu bytes in %zu files\nafter:  %lld bytes in %zu files\n", path,
           files->folder_bytes, files->folder_count, (long long)zip.st_size, files->count);
    return FSK_OK;
}

static int run(const arguments *given) {
    pack_files files = {0};
    fsk_error error = {0};
    const fsk_result result = make_zip(given, &files, &error);
    pack_files_release(&files);
    return exit_code(result, &error);
}

const command pack_command = {
    .name = "pack",
    .operand = "PACK",
    .summary = "Check a pack's folder, and make the zip to ship",
    .details =
        "Files that the pack does not use are left out, and frames lose their empty margins.\n"
        "The folder is left as it is.\n\n"
        "  facesticker pack my-pack --webp -o my-pack.zip\n",
    .options =
        {
            {"output", "OUT.zip", "The file to write", 'o', .required = true},
            {"webp", .help = "Store frames as WebP, without loss"},
            {"quality", "N", "Store them as WebP of this quality; 100 is lossless",
             .type = OPTION_INTEGER, .min = 1, .max = 100},
            {"strict", .help = "Fail on warnings too"},
        },
    .run = run,
};
