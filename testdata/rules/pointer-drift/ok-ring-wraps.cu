// The history pointer wraps at the end.
__global__ void record(float *slot) { slot[threadIdx.x] = 0; }
int main() {
    float *history;
    cudaMalloc(&history, 50 * 64 * sizeof(float));
    float *slot = history;
    for (int step = 0; step < 200; step++) {
        record<<<1, 64>>>(slot);
        slot += 64;
        if (slot == history + 50 * 64)
            slot = history;
    }
    cudaFree(history);
}
