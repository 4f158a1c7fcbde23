// An instance that is not supported traps, so what it wrote before does not matter.
__global__ void stage(int *out, int n) {
    __shared__ int tile[64];
    if (threadIdx.x < n) {
        tile[0] = threadIdx.x;
        __trap();
    }
    out[threadIdx.x] = 1;
}
void run(int *out, int n) { stage<<<1, 64>>>(out, n); }
