__device__ void prefetch(const int *p) {
#if __CUDA_ARCH__ >= 800
    asm volatile("prefetch.global.L2 [%0];" ::"l"(p));
#else
    __trap();
#endif
}

__global__ void mark(int *p) {
    prefetch(p);
    p[0] = blockIdx.x; // want cross-block-race
}
