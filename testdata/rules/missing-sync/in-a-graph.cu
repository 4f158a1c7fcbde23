__global__ void produce(int *v) { v[threadIdx.x] = 1; }
__global__ void consume(const int *v, int *out) { out[threadIdx.x] = v[threadIdx.x]; }

int run(int *early, int *late, int *first) {
    int *out;
    cudaStream_t stream, side;
    cudaEvent_t fork, join;
    cudaGraph_t graph;
    cudaGraphExec_t step;
    cudaMallocManaged(&out, 256);
    cudaStreamCreate(&stream);
    cudaStreamCreate(&side);
    cudaEventCreate(&fork);
    cudaEventCreate(&join);
    cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
    produce<<<1, 64, 0, stream>>>(early);
    cudaEventRecord(fork, stream);
    produce<<<1, 64, 0, stream>>>(late);
    cudaStreamWaitEvent(side, fork);
    consume<<<1, 64, 0, side>>>(early, first);
    consume<<<1, 64, 0, side>>>(late, out); // want missing-sync
    cudaEventRecord(join, side);
    cudaStreamWaitEvent(stream, join);
    cudaStreamEndCapture(stream, &graph);
    cudaGraphInstantiate(&step, graph);
    out[0] = 0;
    cudaGraphLaunch(step, stream);
    cudaStreamSynchronize(stream);
    int before = out[0];
    cudaGraphLaunch(step, stream);
    return before + out[0]; // want missing-sync
}
