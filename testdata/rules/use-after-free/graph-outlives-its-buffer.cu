#include <stdlib.h>
#include <vector>

static void upload_from_stack(int *device, cudaStream_t stream) {
    int table[8] = {1};
    cudaMemcpyAsync(device, table, sizeof table, cudaMemcpyHostToDevice, stream); // want use-after-free
}

static void upload_from_vector(int *device, cudaStream_t stream) {
    std::vector<int> table(8);
    cudaMemcpyAsync(device, table.data(), 32, cudaMemcpyHostToDevice, stream); // want use-after-free
}

void run(int *device, cudaStream_t stream) {
    int kept[8] = {1};
    cudaGraph_t graph;
    cudaGraphExec_t step;
    cudaStreamBeginCapture(stream, cudaStreamCaptureModeRelaxed);
    upload_from_stack(device, stream);
    upload_from_vector(device + 8, stream);
    cudaMemcpyAsync(device + 16, kept, sizeof kept, cudaMemcpyHostToDevice, stream);
    cudaStreamEndCapture(stream, &graph);
    cudaGraphInstantiate(&step, graph);
    cudaGraphLaunch(step, stream);
    cudaStreamSynchronize(stream);
}

void build(int *device, cudaStream_t stream, cudaGraph_t *graph) {
    int scale = 2;
    cudaStreamBeginCapture(stream, cudaStreamCaptureModeRelaxed);
    cudaMemcpyAsync(device, &scale, sizeof scale, cudaMemcpyHostToDevice, stream); // want use-after-free
    cudaStreamEndCapture(stream, graph);
}
