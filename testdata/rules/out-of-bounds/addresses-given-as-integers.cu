#include <cstdint>

// Python's data_ptr() and the driver's CUdeviceptr hand memory over as integers.
__global__ void fill(float *data) {
    data[blockIdx.x * blockDim.x + threadIdx.x] = 1; // want out-of-bounds
}

void cast_on_host(uintptr_t data, int n) {
    fill<<<(n + 255) / 256, 256>>>(reinterpret_cast<float *>(data));
}

__global__ void clear(unsigned long long address) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    *(float *)(address + 4 * i) = 0; // want out-of-bounds
}

void cast_in_kernel(unsigned long long address, int n) {
    clear<<<(n + 255) / 256, 256>>>(address);
}

__global__ void fill_rows(const int64_t *rows) {
    ((float *)rows[blockIdx.x])[threadIdx.x] += 1;
}

__global__ void add_to_first(const int64_t *rows) {
    ((float *)rows[blockIdx.x])[0] += threadIdx.x; // want in-block-race
}
