// flags: -arch=sm_90a
// Two multiplies run at once, so a wait that spares one group frees only the first accumulator.
#include <cstdint>

__device__ void multiply(float (&d)[4], uint64_t a, uint64_t b) {
    asm volatile("wgmma.mma_async.sync.aligned.m64n8k16.f32.f16.f16 {%0,%1,%2,%3}, %4, %5, 1, 1, 1, 0, 0;"
                 : "+f"(d[0]), "+f"(d[1]), "+f"(d[2]), "+f"(d[3])
                 : "l"(a), "l"(b));
    asm volatile("wgmma.commit_group.sync.aligned;");
}

__device__ float half_of(const float &x) { return x / 2; } // want in-block-race

template <int SPARED> __global__ void products(float *out, uint64_t a, uint64_t b) {
    float first[4] = {}, second[4] = {}, sum = 0;
    asm volatile("wgmma.fence.sync.aligned;");
    multiply(first, a, b);
    multiply(second, a, b);
    asm volatile("wgmma.wait_group.sync.aligned 1;");
    for (int i = 0; i < 4; i++)
        sum += first[i];
    asm volatile("wgmma.wait_group.sync.aligned %0;" ::"n"(SPARED));
    for (int i = 0; i < 4; i++)
        sum += half_of(second[i]);
    out[threadIdx.x] = sum;
}
void run(float *out, uint64_t a, uint64_t b) { products<1><<<1, 128>>>(out, a, b); }
