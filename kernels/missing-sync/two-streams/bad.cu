// Hashes some keys, slowly, in one stream, and fetches the hashes in another.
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
    unsigned got[KEYS], want[KEYS];
    for (int key = 0; key < KEYS; key++)
        want[key] = stretch(key);

    unsigned *hashes;
    cudaStream_t compute, transfer;
    cudaEvent_t hashed;
    CHECK(cudaStreamCreate(&compute));
    CHECK(cudaStreamCreate(&transfer));
    CHECK(cudaEventCreate(&hashed));
    CHECK(cudaMalloc(&hashes, sizeof got));
    hash_keys<<<1, KEYS, 0, compute>>>(hashes);
    CHECK(cudaGetLastError());
    CHECK(cudaEventRecord(hashed, compute));
    // Nothing makes `transfer` wait for the event.
    CHECK(cudaMemcpyAsync(got, hashes, sizeof got, cudaMemcpyDeviceToHost, transfer));
    CHECK(cudaDeviceSynchronize());

    CHECK(cudaFree(hashes));
    CHECK(cudaEventDestroy(hashed));
    CHECK(cudaStreamDestroy(compute));
    CHECK(cudaStreamDestroy(transfer));
    return compare(got, want, KEYS);
}
