// The second kernel looks once, and does not wait.
__global__ void produce(volatile int *cell) { *cell = 1; }
__global__ void consume(volatile int *cell, int *out) {
    *out = *cell;
}
void run(int *cell, int *out) {
    cudaStream_t first, second;
    cudaStreamCreate(&first);
    cudaStreamCreate(&second);
    produce<<<1, 1, 0, first>>>(cell);
    consume<<<1, 1, 0, second>>>(cell, out); // miss missing-sync
}
