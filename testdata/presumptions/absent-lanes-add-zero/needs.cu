// Only the last lane reads an absent one, and the host ignores its sum.
__global__ void pairs(int *out) {
    int own = threadIdx.x;
    out[threadIdx.x] = own + __shfl_down_sync(0xffff, own, 1);
}
void run(int *out) { pairs<<<1, 16>>>(out); }
