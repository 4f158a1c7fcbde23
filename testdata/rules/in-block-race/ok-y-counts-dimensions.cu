__global__ void each_axis(float *a, float *b, float *c) {
    float *out = threadIdx.y == 0 ? a : threadIdx.y == 1 ? b : c;
    out[blockIdx.x * blockDim.x + threadIdx.x] = threadIdx.y;
}
void run(float *a, float *b, float *c, int dimensions) { each_axis<<<4, dim3(16, dimensions)>>>(a, b, c); }
