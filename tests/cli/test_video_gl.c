// Renders through ffmpeg, and decodes the results with ffmpeg.
#include "cli/run_tool.h"
#include "cli/scene.h"
#include "support/test.h"

#include <string.h>
#include <unistd.h>

#define FFMPEG(...) assert_exit(RUN_PROGRAM("ffmpeg", "-v", "error", __VA_ARGS__), 0)

enum {
    CODEC_TOLERANCE = 24
};

static int enter_scratch_folder(void **state) {
    (void)state;
    return chdir(scratch_folder().text);
}

static void need_ffmpeg(void) {
    static bool found;
    if (!found && RUN_PROGRAM("ffmpeg", "-version").exit_code != 0) {
        skip();
    }
    found = true;
}

// Writes the frames as 1.png, 2.png and so on, and expects this many.
static void split_frames(const char *url, int count) {
    FFMPEG("-i", url, "%d.png");
    assert_int_equal(access(make_path("%d.png", count).text, F_OK), 0);
    assert_int_equal(access(make_path("%d.png", count + 1).text, F_OK), -1);
}

// Three frames at 12 fps, black, grey and white, stored sideways as by a phone. Upright, the
// top-left corner is blue.
static void make_phone_video(const char *url) {
    scene_write_plain("in1.png", SCENE_HEIGHT_PX, SCENE_WIDTH_PX, 0x000000FF);
    scene_write_plain("in2.png", SCENE_HEIGHT_PX, SCENE_WIDTH_PX, 0x808080FF);
    scene_write_plain("in3.png", SCENE_HEIGHT_PX, SCENE_WIDTH_PX, 0xFFFFFFFF);
    FFMPEG("-r", "12", "-i", "in%d.png", "-vf", "drawbox=0:144:16:16:blue:fill", "-f", "mp4", url);

    // The track header's matrix, which lies 44 bytes after its name, becomes a clockwise quarter
    // turn.
    static const uint8_t turn[20] = {[5] = 1, [12] = 0xFF, [13] = 0xFF};
    const char *file = url + strlen("file:");
    size_t size = 0;
    char *bytes = read_file(file, &size);
    size_t at = size - 64;
    while (at > 0 && memcmp(bytes + at, "tkhd", 4) != 0) {
        at--;
    }
    memcpy(bytes + at + 44, turn, sizeof turn);
    write_file(make_path("./%s", file).text, bytes, size);
    free(bytes);
}

TEST(a_phone_video_with_an_odd_name_stays_upright_and_in_sync) {
    need_ffmpeg();
    make_phone_video("file:-in:%d $x.mp4");
    const path pack = scene_pack("");
    const path track = SCENE_TRACK({0, 40}, {83, 80}, {167, 120});
    assert_exit(RUN_TOOL("render", pack.text, "-t", track.text, "--no-smoothing", "-i",
                         "-in:%d $x.mp4", "-o", "-a:b%d.mp4"),
                0);
    split_frames("file:-a:b%d.mp4", 3);
    assert_file_pixel("1.png", 4, 4, 0x0000FFFF, CODEC_TOLERANCE);
    assert_file_pixel("1.png", 40, 54, 0xFF0000FF, CODEC_TOLERANCE);
    assert_file_pixel("2.png", 40, 54, 0x808080FF, CODEC_TOLERANCE);
    assert_file_pixel("3.png", 120, 54, 0x00FF00FF, CODEC_TOLERANCE);
    assert_file_pixel("3.png", 40, 54, 0xFFFFFFFF, CODEC_TOLERANCE);

    static const struct {
        const char *time_ms;
        uint32_t color;
    } moments[] = {{"83", 0x808080FF}, {"160", 0x808080FF}, {"9000", 0xFFFFFFFF}};
    for (size_t i = 0; i < sizeof moments / sizeof moments[0]; i++) {
        assert_exit(RUN_TOOL("render", pack.text, "-t", track.text, "-i", "-in:%d $x.mp4", "--time",
                             moments[i].time_ms, "-o", "still.png"),
                    0);
        assert_file_pixel("still.png", 80, 100, moments[i].color, CODEC_TOLERANCE);
    }
}

TEST(a_transparent_video_does_not_flash_after_its_first_frame) {
    need_ffmpeg();
    scene_write_plain("in1.png", SCENE_WIDTH_PX, SCENE_HEIGHT_PX, 0xFFFFFF80);
    scene_write_plain("in2.png", SCENE_WIDTH_PX, SCENE_HEIGHT_PX, 0xFFFFFF80);
    FFMPEG("-r", "10", "-i", "in%d.png", "-c:v", "png", "in.mov");
    // The third frame holds the video's last.
    assert_exit(RUN_TOOL("render", scene_pack("").text, "-t",
                         SCENE_TRACK({0, 50}, {100, 50}, {200, 50}).text, "-i", "in.mov", "-o",
                         "out.mp4"),
                0);
    split_frames("out.mp4", 3);
    for (int i = 1; i <= 3; i++) {
        assert_file_pixel(make_path("%d.png", i).text, 140, 100, 0x808080FF, CODEC_TOLERANCE);
    }
}

TEST(a_still_track_makes_a_gif_of_the_length_asked_for) {
    need_ffmpeg();
    assert_exit(RUN_TOOL("render", scene_pack("").text, "-t", SCENE_TRACK({0, 50}).text, "--fps",
                         "10", "--duration", "400", "-o", "out.gif"),
                0);
    split_frames("out.gif", 4);
    assert_file_pixel("3.png", 50, 54, 0x0000FFFF, 2);
    assert_file_pixel("4.png", 50, 54, 0xFF0000FF, 2);
}

TEST(an_odd_side_of_an_mp4_gains_a_pixel) {
    need_ffmpeg();
    assert_exit(RUN_TOOL("render", scene_pack("").text, "-t", SCENE_TRACK({0, 50}, {40, 50}).text,
                         "--size", "161x121", "-o", "out.mp4"),
                0);
    split_frames("out.mp4", 2);
    picture frame;
    assert_ok(picture_read("1.png", &frame, &error));
    assert_int_equal(frame.width_px, 162);
    assert_int_equal(frame.height_px, 122);
    picture_destroy(&frame);
}

TEST(an_input_that_is_no_video_is_named) {
    need_ffmpeg();
    write_text("./notes.mp4", "no video");
    const tool_run run = RUN_TOOL("render", scene_pack("").text, "-t", SCENE_TRACK({0, 50}).text,
                                  "-i", "notes.mp4", "-o", "out.gif");
    assert_exit(run, 1);
    assert_contains(run.err, "notes.mp4: ffmpeg cannot read this");
    assert_int_equal(access("out.gif", F_OK), -1);
}

// Two seconds at 10 fps that turn from black to white after one, with a tone that begins at that
// moment. Each stream may lack its beginning, and the file's clock starts at `origin_s`.
static void make_flash_video(const char *file, double picture_from_s, double sound_from_s,
                             const char *origin_s) {
    FFMPEG("-copyts", "-f", "lavfi", "-i",
           make_path("color=black:160x120:10:2,drawbox=c=white:t=fill:enable='gte(t,1)',trim=%g",
                     picture_from_s)
               .text,
           "-f", "lavfi", "-i",
           make_path("aevalsrc='gte(t,1)*sin(3000*t)/2':d=2,atrim=%g", sound_from_s).text, "-vsync",
           "passthrough", "-c:v", "libx264", "-c:a", "aac", "-output_ts_offset", origin_s, file);
}

// When the first byte over 160 comes in what ffmpeg decodes with these options.
static double find_onset_s(const char *file, const char *filter_option, const char *filter,
                           const char *format, double rate) {
    FFMPEG("-y", "-i", file, filter_option, filter, "-f", format, "decoded");
    size_t size = 0;
    uint8_t *bytes = (uint8_t *)read_file("decoded", &size);
    size_t at = 0;
    while (at < size && bytes[at] <= 160) {
        at++;
    }
    free(bytes);
    assert_true(at < size);
    return (double)at / rate;
}

TEST(sound_and_track_stay_with_the_picture_whichever_stream_starts_first) {
    need_ffmpeg();
    static const struct {
        const char *file, *origin_s;
        double picture_from_s, sound_from_s, track_from_s;
    } cases[] = {
        {"late-picture.mp4", "0", 0.5, 0, 0},   {"late-sound.mp4", "0", 0, 0.5, 0},
        {"both-late.mkv", "7", 0.5, 0.2, 0},    {"late-picture.ts", "7", 0.5, 0, 0},
        {"late-sound.ts", "7", 0, 0.5, 0},      {"late-track.mp4", "0", 0.5, 0, 0.2},
        {"early-track.mp4", "0", 0.5, 0, -0.7},
    };
    const path pack = scene_pack("");
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        print_message("%s\n", cases[i].file);
        make_flash_video(cases[i].file, cases[i].picture_from_s, cases[i].sound_from_s,
                         cases[i].origin_s);
        const double from_ms = cases[i].track_from_s * 1000;
        const path track = SCENE_TRACK({from_ms, SCENE_NO_FACE}, {from_ms + 100, SCENE_NO_FACE});
        assert_exit(RUN_TOOL("render", pack.text, "-t", track.text, "-i", cases[i].file,
                             "--duration", "1500", "-o", "out.mp4"),
                    0);
        const double flash_s = 1 - cases[i].picture_from_s - cases[i].track_from_s;
        assert_near(find_onset_s("out.mp4", "-vf", "scale=1:1,format=gray", "rawvideo", 10),
                    flash_s, 0.01);
        assert_near(
            find_onset_s("out.mp4", "-af", "aresample=8000:async=1:first_pts=0", "u8", 8000),
            flash_s, 0.03);
    }
}

// Two seconds at 10 fps, with sound that lasts a second longer. An MP4 has its index in front.
static void make_moving_video(const char *file) {
    FFMPEG("-f", "lavfi", "-i", "testsrc=size=160x120:rate=10:duration=2,noise=alls=30:allf=t",
           "-f", "lavfi", "-i", "anullsrc=cl=mono:d=3", "-c:v", "libx264", "-preset", "ultrafast",
           "-c:a", "aac", "-movflags", "+faststart", file);
}

// Where a packet of the picture begins in the file.
static size_t find_packet(const char *file, int index) {
    const char *line = RUN_PROGRAM("ffprobe", "-v", "error", "-select_streams", "v",
                                   "-show_entries", "packet=pos", "-of", "default=nw=1:nk=1", file)
                           .out;
    for (int i = 0; i < index; i++) {
        line += strcspn(line, "\n") + 1;
    }
    return strtoul(line, NULL, 10);
}

TEST(a_video_that_is_cut_short_is_refused_and_the_old_output_stays) {
    need_ffmpeg();
    static const struct {
        const char *file;
        int packet, kept_bytes; ///< The cut comes this far into that packet.
        bool zeros_follow;      ///< As in a download that stopped.
    } cuts[] = {
        {"within.mp4", 10, 50, false}, {"between.mp4", 10, 0, false}, {"last.mp4", 19, 50, false},
        {"zeros.mp4", 10, 0, true},    {"within.mkv", 10, 50, false}, {"within.avi", 10, 50, false},
    };
    const path pack = scene_pack("");
    const path track = SCENE_TRACK({0, 50}, {100, 50}, {200, 50}, {1900, 50});
    write_text("./out.mp4", "old");
    for (size_t i = 0; i < sizeof cuts / sizeof cuts[0]; i++) {
        const char *file = cuts[i].file;
        print_message("%s\n", file);
        make_moving_video(file);
        assert_int_equal(
            truncate(file, (off_t)find_packet(file, cuts[i].packet) + cuts[i].kept_bytes), 0);
        assert_int_equal(cuts[i].zeros_follow ? truncate(file, 1 << 20) : 0, 0);
        const tool_run run =
            RUN_TOOL("render", pack.text, "-t", track.text, "-i", file, "-o", "out.mp4");
        assert_exit(run, 1);
        assert_contains(run.err, make_path("%s: the video is cut short", file).text);
    }
    assert_exit(
        RUN_TOOL("render", pack.text, "-t", track.text, "-i", "within.mp4", "-o", "out.png"), 1);
    assert_int_equal(access("out.png", F_OK), -1);
    char *kept = read_file("out.mp4", NULL);
    assert_string_equal(kept, "old");
    free(kept);
}

TEST(a_whole_video_that_is_shorter_than_its_sound_and_the_track_is_held_with_a_warning) {
    need_ffmpeg();
    make_moving_video("whole.mp4");
    make_moving_video("whole.mkv");
    FFMPEG("-ss", "0.55", "-i", "whole.mp4", "-c", "copy", "trimmed.mp4");
    const path pack = scene_pack("");
    const path track = SCENE_TRACK({0, 50}, {100, 50}, {200, 50}, {3900, 50});
    const char *const files[] = {"whole.mp4", "whole.mkv", "trimmed.mp4"};
    for (size_t i = 0; i < sizeof files / sizeof files[0]; i++) {
        const tool_run run =
            RUN_TOOL("render", pack.text, "-t", track.text, "-i", files[i], "-o", "out.png");
        assert_exit(run, 0);
        assert_contains(run.err, "its last picture is held");
    }
    const tool_run run = RUN_TOOL("render", pack.text, "-t",
                                  SCENE_TRACK({0, 50}, {100, 50}, {200, 50}, {1900, 50}).text, "-i",
                                  "whole.mp4", "-o", "out.mp4");
    assert_exit(run, 0);
    assert_string_equal(run.err, "");
    split_frames("out.mp4", 20);
}

// Last, since it empties the PATH.
TEST(a_missing_ffmpeg_is_named_and_leaves_nothing) {
    const path folder = scratch_folder();
    setenv("PATH", folder.text, true);
    const tool_run run = RUN_TOOL("render", scene_pack("").text, "-t", SCENE_TRACK({0, 50}).text,
                                  "-o", make_path("%s/out.mp4", folder.text).text);
    assert_exit(run, 1);
    assert_contains(run.err, "video needs ffmpeg");
    assert_int_equal(rmdir(folder.text), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(a_transparent_video_does_not_flash_after_its_first_frame,
                               enter_scratch_folder),
        cmocka_unit_test_setup(a_phone_video_with_an_odd_name_stays_upright_and_in_sync,
                               enter_scratch_folder),
        cmocka_unit_test_setup(a_still_track_makes_a_gif_of_the_length_asked_for,
                               enter_scratch_folder),
        cmocka_unit_test_setup(an_odd_side_of_an_mp4_gains_a_pixel, enter_scratch_folder),
        cmocka_unit_test_setup(an_input_that_is_no_video_is_named, enter_scratch_folder),
        cmocka_unit_test_setup(sound_and_track_stay_with_the_picture_whichever_stream_starts_first,
                               enter_scratch_folder),
        cmocka_unit_test_setup(a_video_that_is_cut_short_is_refused_and_the_old_output_stays,
                               enter_scratch_folder),
        cmocka_unit_test_setup(
            a_whole_video_that_is_shorter_than_its_sound_and_the_track_is_held_with_a_warning,
            enter_scratch_folder),
        cmocka_unit_test_setup(a_missing_ffmpeg_is_named_and_leaves_nothing, enter_scratch_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
