__device__ float block_sum(float own); // in another file, with barriers

__global__ void mirror(float *out) {
    __shared__ float cells[64];
    cells[threadIdx.x] = threadIdx.x;
    float sum = block_sum(threadIdx.x);
    out[threadIdx.x] = cells[63 - threadIdx.x] / sum;
}
void run(float *out) { mirror<<<1, 64>>>(out); }
