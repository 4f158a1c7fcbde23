// Negates an array that a small class owns.
#include "../../check.h"

const int N = 32;

struct DeviceArray {
    int *data;

    DeviceArray() {
        CHECK(cudaMalloc(&data, N * sizeof(int)));
    }
    ~DeviceArray() {
        cudaFree(data);
    }
};

static void upload(DeviceArray &array, const int *numbers) {
    CHECK(cudaMemcpy(array.data, numbers, N * sizeof(int), cudaMemcpyHostToDevice));
}

__global__ void negate(int *values) {
    values[threadIdx.x] = -values[threadIdx.x];
}

int main() {
    int numbers[N], want[N];
    for (int i = 0; i < N; i++) {
        numbers[i] = i;
        want[i] = -i;
    }

    DeviceArray array;
    upload(array, numbers);
    negate<<<1, N>>>(array.data);
    CHECK(cudaGetLastError());
    CHECK(cudaMemcpy(numbers, array.data, sizeof numbers, cudaMemcpyDeviceToHost));
    return compare(numbers, want, N);
}
