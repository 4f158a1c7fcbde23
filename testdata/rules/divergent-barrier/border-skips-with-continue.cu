// Border threads skip the rest of each pass.
__global__ void relax(float *v, int steps) {
    for (int t = 0; t < steps; t++) {
        if (threadIdx.x == 0 || threadIdx.x == blockDim.x - 1)
            continue;
        v[threadIdx.x] *= 0.5f;
        __syncthreads(); // want divergent-barrier
    }
    v[threadIdx.x] += 1;
}
void run(float *v, int steps) { relax<<<1, 128>>>(v, steps); }
