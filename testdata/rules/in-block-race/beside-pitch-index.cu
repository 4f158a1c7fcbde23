// A dropped pitch in one array does not explain a race in another.
__global__ void halve(const int *in, int *out, int w) {
    int value = in[blockIdx.x * w + threadIdx.x]; // want pitch-index
    out[blockIdx.x * w + threadIdx.x / 2] += value; // want in-block-race
}
void run(int *out) {
    int *in;
    size_t pitch;
    cudaMallocPitch(&in, &pitch, 50 * sizeof(int), 8);
    cudaMemset2D(in, pitch, 0, 50 * sizeof(int), 8);
    halve<<<8, 50>>>(in, out, 50);
}
