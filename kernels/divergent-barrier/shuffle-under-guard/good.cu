// One warp finds the lowest of 20 prices.
#include "../../check.h"

const int PRICES = 20;

__device__ int warp_min(int value) {
    for (int distance = 16; distance > 0; distance /= 2)
        value = min(value, __shfl_xor_sync(0xffffffff, value, distance));
    return value;
}

__global__ void cheapest(const int *prices, int count, int *lowest) {
    int lane = threadIdx.x;
    int price = warp_min(prices[lane < count ? lane : 0]);
    if (lane == 0)
        *lowest = price;
}

int main() {
    int offers[PRICES], got, want = 1000;
    for (int i = 0; i < PRICES; i++) {
        offers[i] = 500 + (i * 37 + 11) % 100;
        want = offers[i] < want ? offers[i] : want;
    }

    int *prices, *lowest;
    CHECK(cudaMalloc(&prices, sizeof offers));
    CHECK(cudaMalloc(&lowest, sizeof got));
    CHECK(cudaMemcpy(prices, offers, sizeof offers, cudaMemcpyHostToDevice));
    cheapest<<<1, 32>>>(prices, PRICES, lowest);
    CHECK(cudaGetLastError());
    CHECK(cudaMemcpy(&got, lowest, sizeof got, cudaMemcpyDeviceToHost));
    CHECK(cudaFree(prices));
    CHECK(cudaFree(lowest));
    return compare(&got, &want, 1);
}
