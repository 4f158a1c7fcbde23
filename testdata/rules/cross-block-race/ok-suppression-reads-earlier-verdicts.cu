#include <cstdio>
#include <cstdlib>
#define CK(call) do { cudaError_t e_ = (call); if (e_ != cudaSuccess) { \
    fprintf(stderr, "%s at line %d\n", cudaGetErrorName(e_), __LINE__); exit(2); } } while (0)

__device__ float overlap(float4 a, float4 b) {
    float common = fmaxf(0.f, fminf(a.z, b.z) - fmaxf(a.x, b.x)) * fmaxf(0.f, fminf(a.w, b.w) - fmaxf(a.y, b.y));
    return common / ((a.z - a.x) * (a.w - a.y) + (b.z - b.x) * (b.w - b.y) - common);
}

__global__ void suppress(const float4 *boxes, unsigned char *alive, int count, float limit) {
    for (int better = 0; better < count; better++) {
        if (alive[better])
            for (int other = better + 1 + threadIdx.x; other < count; other += blockDim.x)
                if (overlap(boxes[better], boxes[other]) > limit) alive[other] = 0;
        __syncthreads();
    }
}

// `boxes` is sorted by falling score.
void keepBestBoxes(const float4 *boxes, unsigned char *alive, int count, float limit) {
    CK(cudaMemset(alive, 1, count));
    suppress<<<1, 256>>>(boxes, alive, count, limit);
    CK(cudaGetLastError());
}
