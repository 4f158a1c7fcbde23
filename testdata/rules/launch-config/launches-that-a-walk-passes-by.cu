#include <cuda.h>
#include <map>

__global__ void mark(int *p) {}
__global__ void elsewhere(int *p);
void load();

int early = (mark<<<1, 2048>>>(nullptr), 0); // want launch-config

void given(void (*kernel)(int *), int *d) { kernel<<<1, 2048>>>(d); } // want launch-config

void by_driver(CUfunction f, void **arguments) {
    cuLaunchKernel(f, 1, 1, 1, 2048, 1, 1, 0, 0, arguments, 0); // want launch-config
}

int main() {
    int *d, *spare;
    cudaMalloc(&d, sizeof(int));
    for (int step = 0; step < 1000; step++)
        if (step > 0 && step % 100 == 0)
            mark<<<1, 2048>>>(d); // want launch-config
    if (cudaMalloc(&spare, 1ull << 37) != cudaSuccess)
        mark<<<1, 2048>>>(d); // want launch-config
    try {
        load();
    } catch (...) {
        mark<<<1, 2048>>>(d); // want launch-config
    }
    elsewhere<<<1, 2048>>>(d); // want launch-config
    std::map<int, void (*)(int *)> by_mode = {{1, mark}};
    by_mode[1]<<<1, 2048>>>(d); // want launch-config

    const int threads = 2048;
    if (threads <= 1024)
        mark<<<1, threads>>>(d);
}
