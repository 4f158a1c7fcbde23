// Hashes some keys, slowly, and fetches the hashes into pinned memory.
#include "../../check.h"

const int KEYS = 64, ROUNDS = 500000;

__host__ __device__ unsigned stretch(unsigned key) {
    for (int i = 0; i < ROUNDS; i++)
        key = (key ^ key >> 15) * 2654435761u + 1;
    return key;
}

__global__ void hash_keys(unsigned *hashes) {
    hashes[threadIdx.x] = stretch(threadIdx.x);
}

int main() {
    unsigned want[KEYS];
    for (int key = 0; key < KEYS; key++)
        want[key] = stretch(key);

    unsigned *hashes, *pinned, got[KEYS];
    cudaStream_t stream;
    CHECK(cudaStreamCreate(&stream));
    CHECK(cudaMalloc(&hashes, sizeof got));
    CHECK(cudaMallocHost(&pinned, sizeof got));
    hash_keys<<<1, KEYS, 0, stream>>>(hashes);
    CHECK(cudaGetLastError());
    CHECK(cudaMemcpyAsync(pinned, hashes, sizeof got, cudaMemcpyDeviceToHost, stream));
    CHECK(cudaStreamSynchronize(stream));
    for (int key = 0; key < KEYS; key++)
        got[key] = pinned[key];

    CHECK(cudaFree(hashes));
    CHECK(cudaFreeHost(pinned));
    CHECK(cudaStreamDestroy(stream));
    return compare(got, want, KEYS);
}
