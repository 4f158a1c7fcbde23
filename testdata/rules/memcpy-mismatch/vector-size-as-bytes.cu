// vector::size counts elements.
#include <vector>
void upload(const std::vector<int> &host) {
    int *v;
    cudaMalloc(&v, host.size() * sizeof(int));
    cudaMemcpy(v, host.data(), host.size(), cudaMemcpyHostToDevice); // want memcpy-mismatch
}
