#include <float.h>
#include <limits.h>

void reset(double *largest, int *smallest, float *ones) {
    cudaMemset(largest, -DBL_MAX, 8 * sizeof(double)); // want memcpy-mismatch
    cudaMemset(smallest, INT_MAX, 8 * sizeof(int));    // want memcpy-mismatch
    cudaMemset(ones, 1.0f, 8 * sizeof(float));         // want memcpy-mismatch
    cudaMemset(ones, 0.0f, 8 * sizeof(float));
    cudaMemset(smallest, 0x7f7f7f7f, 8 * sizeof(int));
    cudaMemset(smallest, -1, 8 * sizeof(int));
    cudaMemset(smallest, 0xff, 8 * sizeof(int));
}
