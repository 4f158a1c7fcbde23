__global__ void chain(volatile int *sums, volatile int *ready) {
    int b = blockIdx.x;
    while (b > 0 && !ready[b - 1]) {
    }
    sums[b] = b > 0 ? sums[b - 1] + b : 0;
    __threadfence();
    ready[b] = 1;
}
void run(int *sums, int *ready) { chain<<<4, 1>>>(sums, ready); }
