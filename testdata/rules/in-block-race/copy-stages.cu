// flags: -arch=sm_80
#include <cuda_pipeline.h>

// Three stages, of which two are on their way while one is used.
#define STAGED(name, spared, reuse_barrier)                                                        \
    __global__ void name(const float *in, float *out, int tiles) {                                 \
        __shared__ float stage[3][64];                                                             \
        int t = threadIdx.x;                                                                       \
        float sum = 0;                                                                             \
        for (int k = 0; k < 2; k++) {                                                              \
            __pipeline_memcpy_async(&stage[k][t], &in[k * 64 + t], 4);                             \
            __pipeline_commit();                                                                   \
        }                                                                                          \
        for (int k = 0; k < tiles; k++) {                                                          \
            if (k + 2 < tiles)                                                                     \
                __pipeline_memcpy_async(&stage[(k + 2) % 3][t], &in[(k + 2) * 64 + t], 4);         \
            __pipeline_commit();                                                                   \
            __pipeline_wait_prior(spared);                                                         \
            __syncthreads();                                                                       \
            sum += stage[k % 3][63 - t];                                                           \
            reuse_barrier;                                                                         \
        }                                                                                          \
        out[t] = sum;                                                                              \
    }

STAGED(right, 2, __syncthreads())
STAGED(spares_too_many, 3, __syncthreads()) // want in-block-race
STAGED(refills_early, 2, )                  // want in-block-race

__global__ void never_committed(const float *in, float *out) {
    __shared__ float own[64];
    __pipeline_memcpy_async(&own[threadIdx.x], &in[threadIdx.x], 4); // want in-block-race
    __pipeline_wait_prior(0);
    out[threadIdx.x] = own[threadIdx.x];
}

void run(const float *in, float *out, int tiles) {
    right<<<1, 64>>>(in, out, tiles);
    spares_too_many<<<1, 64>>>(in, out, tiles);
    refills_early<<<1, 64>>>(in, out, tiles);
    never_committed<<<1, 64>>>(in, out);
}
