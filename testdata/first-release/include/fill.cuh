__global__ void fill(float *out, float *copy) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i] = 1.0f;
    copy[i] = 2.0f;
}
