// What nvcc accepts and clang alone does not.
#include <omp.h>

struct Pair {
    __device__ Pair() : sum(0) {}
    float sum;
};

static __inline__ __device__ double atomicAdd(double *to, double value) { return *to += value; }

template <int Value> __global__ void child(int *out) { out[threadIdx.x] = Value; }

__global__ void parent(int *out, const __grid_constant__ int n) {
    __shared__ Pair pairs[32];
    __shared__ alignas(16) char room[16];
    assert(n > 0);
    unsigned lane;
    asm volatile("mov.u32 %0, %laneid;" : "=r"(lane));
    asm volatile("st.u32 [%1], %0;" ::"r"(lane) "l"(out));
    pairs[threadIdx.x].sum = max(1.0f, 2.0) + min(lane, n);
    __stcs(out, __ldcg(new (room) int(1)));
    if (threadIdx.x == 0)
        child<2><<<1, 4>>>(out);
    else
        child<3><<<1, 4, 0, cudaStreamPerThread>>>(out + 4);
}

int main() {
    int *out;
    cudaMallocManaged(&out, 64);
    cudaMemAdvise(out, 64, cudaMemAdviseSetReadMostly, 0);
    cudaMemPrefetchAsync(out, 64, 0);
    parent << <1, min(32, omp_get_max_threads()) >> > (out, isfinite(rsqrtf(2.0f)));
}
