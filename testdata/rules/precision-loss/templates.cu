#include <cuda_fp16.h>

template <typename T> __global__ void total(const T *values, T *sums, int n) {
    float sum = 0;
    for (int k = 0; k < n; k++)
        sum += values[k]; // want precision-loss
    sums[threadIdx.x] = sum;
}

template <typename T> __global__ void normalise(T *values, const T *norms) {
    values[threadIdx.x] = values[threadIdx.x] / (norms[0] + T(1e-8)); // want precision-loss
}

template <typename T> __global__ void meant(const T *in, T *out, float *coarse, int *bins) {
    int i = threadIdx.x;
    out[i] = expf((float)in[i]);
    coarse[i] = expf(in[i]);
    bins[i] = floorf(in[i]);
    float gain = 0.5 * coarse[i];
    out[i] += gain * in[i];
}

__global__ void mixed(const double *positions, double *forces) {
    float distance = positions[threadIdx.x + 1] - positions[threadIdx.x];
    forces[threadIdx.x] += distance * distance;
}

void run(double *a, double *b, float *c, float *d, int *bins, __half *g, __half *h) {
    total<<<1, 32>>>(a, b, 100);
    total<<<1, 32>>>(c, d, 100);
    normalise<<<1, 32>>>(c, d);
    normalise<<<1, 32>>>(g, h);
    meant<<<1, 32>>>(a, b, c, bins);
    mixed<<<1, 32>>>(a, b);
}
