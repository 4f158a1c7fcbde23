__global__ void stage(float *out) {
    __shared__ float row[16];
    row[threadIdx.x] = out[threadIdx.x]; // miss out-of-bounds
    out[threadIdx.x] = row[threadIdx.x] * 2;
}
