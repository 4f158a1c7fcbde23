// A std::vector is built from a range of device memory.
#include <vector>
std::vector<int> download() {
    int *v;
    cudaMalloc(&v, 256);
    cudaMemset(v, 0, 256);
    return std::vector<int>(v, v + 64); // want device-pointer-on-host
}
