// Thread 0 reads before the start.
__global__ void difference(const float *in, float *out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i] = in[i] - in[i - 1]; // want out-of-bounds
}
void run(float *out) {
    float *in;
    cudaMalloc(&in, 256 * sizeof(float));
    cudaMemset(in, 0, 256 * sizeof(float));
    difference<<<2, 128>>>(in, out);
}
