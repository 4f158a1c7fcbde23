__global__ void weigh(double *rows, unsigned stride) {
    rows[blockIdx.y * stride + blockIdx.x * blockDim.x + threadIdx.x] *= 2;
}

void weighAll(double *rows, size_t pitch, int width, int height) {
    weigh<<<dim3((width + 63) / 64, height), 64>>>(rows, pitch / sizeof(double));
}
