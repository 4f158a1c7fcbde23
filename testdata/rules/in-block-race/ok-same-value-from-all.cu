// Every thread stores the same loaded value.
__global__ void scale_rows(float *v, const float *factors) {
    __shared__ float factor;
    factor = factors[blockIdx.x];
    __syncthreads();
    v[blockIdx.x * blockDim.x + threadIdx.x] *= factor;
}
void run(float *v, const float *factors) { scale_rows<<<8, 128>>>(v, factors); }
