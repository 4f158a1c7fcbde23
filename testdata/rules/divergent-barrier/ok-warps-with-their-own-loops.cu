// Producer and consumer warps meet once for each layer, in loops of their own.
__global__ void pipeline(float *out, int layers) {
    __shared__ float stage[2][32];
    if (threadIdx.x < 32) {
        for (int layer = 0; layer < layers; layer++) {
            stage[layer % 2][threadIdx.x] = layer;
            __syncthreads();
        }
    } else {
        for (int layer = 0; layer < layers; layer++) {
            __syncthreads();
            out[layer * 32 + threadIdx.x - 32] = stage[layer % 2][threadIdx.x - 32];
        }
    }
}
void run(float *out, int layers) { pipeline<<<1, 64>>>(out, layers); }
