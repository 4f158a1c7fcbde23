// All merge steps run in one launch: with partner i ^ j, step j = 512 crosses blocks and step 256 touches the same cells.
__global__ void merge(int *v, unsigned from) {
    unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    for (unsigned j = from; j >= 1; j >>= 1) {
        unsigned p = i ^ j;
        if (p > i) { int a = v[i], b = v[p]; if (a > b) { v[i] = b; v[p] = a; } } // want cross-block-race
        __syncthreads();
    }
}
void sort(const int *h) {
    const int n = 1 << 19;
    int *v; cudaMalloc(&v, n * 4); cudaMemcpy(v, h, n * 4, cudaMemcpyHostToDevice);
    for (unsigned k = 2; k <= n; k <<= 1) merge<<<n / 512, 512>>>(v, k / 2);
}
