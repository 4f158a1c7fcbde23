// How every program of the corpus reports its outcome: one last line, and an exit status of
// 0 (right result), 1 (wrong result) or 2 (CUDA error).
#pragma once

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define CHECK(call)                                                                                \
    do {                                                                                           \
        cudaError_t status = (call);                                                               \
        if (status != cudaSuccess) {                                                               \
            printf("CUDA error: %s at line %d\n", cudaGetErrorName(status), __LINE__);             \
            exit(2);                                                                               \
        }                                                                                          \
    } while (0)

// Holds the device's result against the host's, and returns the exit status.
template <typename T> int compare(const T *got, const T *want, int count, double tolerance = 0) {
    int wrong = 0;
    for (int i = 0; i < count; i++) {
        bool is_close = fabs((double)got[i] - (double)want[i]) <= tolerance; // false for NaN
        wrong += !is_close;
    }
    if (wrong > 0) {
        printf("wrong result: %d of %d values\n", wrong, count);
        return 1;
    }
    printf("right result\n");
    return 0;
}
