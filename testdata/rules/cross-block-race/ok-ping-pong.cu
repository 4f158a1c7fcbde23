// The host swaps two buffers between steps.
#include <utility>
__global__ void step(const float *from, float *to, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        to[i] = from[i] + from[(i + 1) % n];
}
void run(int n, int steps) {
    float *a, *b;
    cudaMalloc(&a, n * sizeof(float));
    cudaMalloc(&b, n * sizeof(float));
    cudaMemset(a, 0, n * sizeof(float));
    for (int t = 0; t < steps; t++) {
        step<<<(n + 127) / 128, 128>>>(a, b, n);
        std::swap(a, b);
    }
}
