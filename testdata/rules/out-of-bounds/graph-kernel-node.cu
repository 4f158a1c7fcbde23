// A graph's node gives the kernel its grid and its arguments.
__global__ void fill(int *v) {
    v[blockIdx.x * blockDim.x + threadIdx.x] = 1; // want out-of-bounds
}

void add(cudaGraph_t graph) {
    int *v;
    void *arguments[] = {&v};
    cudaMalloc(&v, 100 * sizeof(int));
    cudaKernelNodeParams launch = {(void *)fill, dim3(2), dim3(64), 0, arguments, nullptr};
    cudaGraphNode_t node;
    cudaGraphAddKernelNode(&node, graph, nullptr, 0, &launch);
}
