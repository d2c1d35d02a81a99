#include "support/timing.h"

#include <stdlib.h>
#include <time.h>

static double read_clock_ns(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

double thread_time_ns(void) {
    return read_clock_ns(CLOCK_THREAD_CPUTIME_ID);
}

double wall_time_ns(void) {
    return read_clock_ns(CLOCK_MONOTONIC);
}

static int compare(const void *left, const void *right) {
    const double a = *(const double *)left;
    const double b = *(const double *)right;
    return (a > b) - (a < b);
}

double median(double *values, size_t count) {
    qsort(values, count, sizeof *values, compare);
    return (values[(count - 1) / 2] + values[count / 2]) / 2.0;
}
