// The pointer skips a halo and is moved back to be freed.
__global__ void left(const float *u, float *out) { out[threadIdx.x] = u[(int)threadIdx.x - 1]; }
void run(float *out) {
    float *u;
    cudaMalloc(&u, 66 * sizeof(float));
    cudaMemset(u, 0, 66 * sizeof(float));
    u += 1;
    left<<<1, 64>>>(u, out);
    cudaFree(u - 1);
}
