// Time steps are separated by a block barrier only.
__global__ void rotate(float *u, int n, int steps) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    for (int t = 0; t < steps; t++) {
        float next = u[(i + 1) % n];
        __syncthreads();
        u[i] = next; // want cross-block-race
        __syncthreads();
    }
}
void run(float *u) { rotate<<<4, 256>>>(u, 1024, 100); }
