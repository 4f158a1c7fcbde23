// Grid and block are the wrong way round.
__global__ void fill(int *v) { v[blockIdx.x * blockDim.x + threadIdx.x] = 0; }
void run(int *v) {
    int threads = 256, blocks = (1 << 20) / threads;
    fill<<<threads, blocks>>>(v); // want launch-config
}
