// Buffers of one width have one pitch.
__global__ void copy(const float *in, float *out, int stride) {
    out[blockIdx.x * stride + threadIdx.x] = in[blockIdx.x * stride + threadIdx.x];
}
void run() {
    float *in, *out;
    size_t pitch;
    cudaMallocPitch(&in, &pitch, 100 * sizeof(float), 60);
    cudaMallocPitch(&out, &pitch, 100 * sizeof(float), 60);
    cudaMemset2D(in, pitch, 0, 100 * sizeof(float), 60);
    copy<<<60, 100>>>(in, out, pitch / sizeof(float));
    cudaMemcpy(in, out, pitch * 60, cudaMemcpyDeviceToDevice);
}
