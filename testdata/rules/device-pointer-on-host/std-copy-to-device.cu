// std::copy writes into device memory.
#include <algorithm>
void upload(const int *host) {
    int *v;
    cudaMalloc(&v, 256);
    std::copy(host, host + 64, v); // want device-pointer-on-host
}
