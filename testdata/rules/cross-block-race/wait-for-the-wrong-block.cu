// Every block waits for the first, and then reads its neighbour's sum.
__global__ void chain(volatile int *sums, volatile int *ready) {
    int b = blockIdx.x;
    while (b > 0 && !ready[0]) {
    }
    sums[b] = b > 0 ? sums[b - 1] + b : 0; // want cross-block-race
    __threadfence();
    ready[b] = 1;
}
void run(int *sums, int *ready) { chain<<<4, 1>>>(sums, ready); }
