#include <numeric>
#include <stdlib.h>

int halves(const int *device, cudaStream_t stream) {
    int *host = (int *)malloc(512);
    cudaHostRegister(host, 512, cudaHostRegisterDefault);
    cudaMemcpyAsync(host, device, 256, cudaMemcpyDeviceToHost, stream);
    cudaStreamSynchronize(stream);
    cudaMemcpyAsync(host + 64, device + 64, 256, cudaMemcpyDeviceToHost, stream);
    int first = std::accumulate(host, host + 64, 0);
    return first + std::accumulate(host, host + 128, 0); // want missing-sync
}
