// A loop waits for every stream of a vector.
#include <vector>
__global__ void produce(int *v) { *v = 1; }
int run(int count) {
    std::vector<cudaStream_t> streams(count);
    int *v;
    cudaMallocManaged(&v, count * sizeof(int));
    for (auto &stream : streams)
        cudaStreamCreate(&stream);
    for (int s = 0; s < count; s++)
        produce<<<1, 1, 0, streams[s]>>>(v + s);
    for (auto stream : streams)
        cudaStreamSynchronize(stream);
    return v[0];
}
