__global__ void fill(int *v) { v[threadIdx.x] = 1; }

static cudaKernelNodeParams describe(void **arguments) {
    cudaKernelNodeParams node = {};
    node.func = (void *)fill;
    node.gridDim = dim3(1);
    node.blockDim = dim3(64);
    node.kernelParams = arguments;
    return node;
}

void stale(cudaStream_t stream) {
    int *v;
    void *arguments[] = {&v};
    cudaGraph_t graph;
    cudaGraphNode_t node;
    cudaGraphExec_t step;
    cudaMalloc(&v, 256);
    cudaKernelNodeParams launch = describe(arguments);
    cudaGraphCreate(&graph, 0);
    cudaGraphAddKernelNode(&node, graph, nullptr, 0, &launch); // want use-after-free
    cudaGraphInstantiate(&step, graph);
    cudaFree(v);
    cudaMalloc(&v, 512);
    cudaGraphLaunch(step, stream);
}

void updated(cudaStream_t stream) {
    int *v;
    void *arguments[] = {&v};
    cudaGraph_t graph;
    cudaGraphNode_t node;
    cudaGraphExec_t step;
    cudaMalloc(&v, 256);
    cudaKernelNodeParams launch = describe(arguments);
    cudaGraphCreate(&graph, 0);
    cudaGraphAddKernelNode(&node, graph, nullptr, 0, &launch);
    cudaGraphInstantiate(&step, graph);
    cudaFree(v);
    cudaMalloc(&v, 512);
    cudaGraphExecKernelNodeSetParams(step, node, &launch);
    cudaGraphLaunch(step, stream);
}
