// A captured launch runs when its graph does, after the buffer is filled.
// needs: toolkit
__global__ void step(int *count) { --*count; }
void build(cudaStream_t stream, cudaGraph_t *graph) {
    int *count;
    cudaMalloc(&count, sizeof(int));
    cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
    step<<<1, 1, 0, stream>>>(count);
    cudaStreamEndCapture(stream, graph);
    cudaMemset(count, 0, sizeof(int));
}
