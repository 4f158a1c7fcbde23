// The caller passes one buffer as both source and destination.
__global__ void transpose(const float *in, float *out, int n) {
    int row = blockIdx.x, col = threadIdx.x;
    out[col * n + row] = in[row * n + col]; // want cross-block-race
}
int main() {
    float *m;
    cudaMalloc(&m, 64 * 64 * sizeof(float));
    cudaMemset(m, 0, 64 * 64 * sizeof(float));
    transpose<<<64, 64>>>(m, m, 64);
}
