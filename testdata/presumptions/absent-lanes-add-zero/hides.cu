__global__ void total(int *out) {
    int sum = threadIdx.x;
    for (int d = 16; d > 0; d /= 2) sum += __shfl_down_sync(0xffff, sum, d);
    if (threadIdx.x == 0) *out = sum; // miss uninitialized-read
}
void run(int *out) { total<<<1, 16>>>(out); }
