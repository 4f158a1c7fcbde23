// A node reads the count of a child only once that child's mass shows that it is done.
__global__ void summarise(const int *child, volatile float *mass, volatile int *count) {
    int node = blockIdx.x * blockDim.x + threadIdx.x, below = child[node], total = 1;
    if (below >= 0) {
        while (mass[below] < 0) {}
        total += count[below];
    }
    count[node] = total;
    __threadfence();
    mass[node] = 1;
}
void run(const int *child, float *mass) {
    int *count;
    cudaMalloc(&count, 4 * sizeof(int));
    summarise<<<4, 1>>>(child, mass, count);
}
