// A temporary owner is copied into a vector, then destroyed.
#include <vector>
struct Buffer {
    float *data;
    Buffer() { cudaMalloc(&data, 256); }
    ~Buffer() { cudaFree(data); }
};
void run(std::vector<Buffer> &buffers) {
    buffers.push_back(Buffer());
    cudaMemset(buffers.back().data, 0, 256); // miss use-after-free
}
