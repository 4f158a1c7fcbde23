// Without the option, no barrier is passed.
__global__ void mirror(int *out, const int *option) {
    __shared__ int cells[64];
    cells[threadIdx.x] = threadIdx.x; // miss in-block-race
    if (*option)
        __syncthreads();
    out[threadIdx.x] = cells[63 - threadIdx.x];
}
void run(int *out, const int *option) { mirror<<<1, 64>>>(out, option); }
