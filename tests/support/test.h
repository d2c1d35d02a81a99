// cmocka, and what every test needs beside it.
#pragma once

#include <facesticker/core.h>

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

#include <stdlib.h>

/// Fails the test. Unlike cmocka's own, analysers know that it does not return.
#define FAIL(...)                                                                                  \
    do {                                                                                           \
        print_error(__VA_ARGS__);                                                                  \
        print_error("\n");                                                                         \
        fail();                                                                                    \
        abort();                                                                                   \
    } while (0)

#define assert_near(actual, expected, tolerance)                                                   \
    check_near(actual, expected, tolerance, #actual, __FILE__, __LINE__)
void check_near(double actual, double expected, double tolerance, const char *what,
                const char *file, int line);

#define assert_contains(text, part) check_contains(text, part, __FILE__, __LINE__)
void check_contains(const char *text, const char *part, const char *file, int line);

/// Runs a call that takes `&error`, and shows the message if it fails.
#define assert_ok(call)                                                                            \
    do {                                                                                           \
        fsk_error error = {0};                                                                     \
        if ((call) != FSK_OK) {                                                                    \
            FAIL("%s: %s", #call, error.message);                                                  \
        }                                                                                          \
    } while (0)

/// Runs a call that takes `&error`, and expects this code and these words.
#define assert_fails(call, expected_code, words)                                                   \
    do {                                                                                           \
        fsk_error error = {0};                                                                     \
        const fsk_result returned = (call);                                                        \
        assert_contains(error.message, words);                                                     \
        assert_int_equal(returned, expected_code);                                                 \
        assert_int_equal(error.code, expected_code);                                               \
    } while (0)

/// Declares a test; its name is the promise.
#define TEST(name) static void name(void **state __attribute__((unused)))
