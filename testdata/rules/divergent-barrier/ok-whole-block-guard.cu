// The guard mentions threadIdx, but splits the launch between blocks.
__global__ void bump(int *v, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) {
        v[i] += 1;
        __syncthreads();
    }
}
void run(int *v) { bump<<<8, 128>>>(v, 512); }
