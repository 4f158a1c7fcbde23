__global__ void stage(float *out) {
    __shared__ float row[1024];
    row[threadIdx.x] = out[threadIdx.x];
    out[threadIdx.x] = row[threadIdx.x] * 2;
}
