template <bool Fences> __device__ void meet(volatile unsigned *count, unsigned round) {
    if (Fences)
        __threadfence();
    __syncthreads();
    if (threadIdx.x == 0) {
        atomicAdd((unsigned *)count, 1);
        while (*count < round * gridDim.x) {
        }
    }
    __syncthreads();
}

__global__ void relax(volatile float *cells, unsigned *count, int steps) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    for (int step = 0; step < steps; step++) {
        float next = cells[(i + 1) % 256];
        meet<true>(count, 2 * step + 1);
        cells[i] = next;
        meet<true>(count, 2 * step + 2);
    }
}

__global__ void unfenced(volatile float *cells, float *out, unsigned *count) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    cells[i] = i; // want cross-block-race
    meet<false>(count, 1);
    out[i] = cells[255 - i];
}

void run(float *cells, float *out, unsigned *count, int steps) {
    relax<<<4, 64>>>(cells, count, steps);
    unfenced<<<4, 64>>>(cells, out, count);
}
