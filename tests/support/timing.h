// Clocks and medians for benchmarks.
#pragma once

#include <stddef.h>

/// CPU time of the calling thread, which other load on the machine disturbs least.
double thread_time_ns(void);
double wall_time_ns(void);

/// Sorts the values.
double median(double *values, size_t count);
