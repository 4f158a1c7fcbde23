// The pitch of a float4 image is divided by sizeof(float).
__global__ void paint(float4 *image, int stride) {
    image[blockIdx.x * stride + threadIdx.x] = make_float4(0, 0, 0, 1); // want pitch-index
}
void run() {
    float4 *image;
    size_t pitch;
    cudaMallocPitch(&image, &pitch, 100 * sizeof(float4), 60);
    paint<<<60, 100>>>(image, pitch / sizeof(float));
}
