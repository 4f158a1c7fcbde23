// A history pointer advances for more steps than it has slots.
__global__ void record(float *slot) { slot[threadIdx.x] = 0; }
int main() {
    float *history;
    cudaMalloc(&history, 50 * 64 * sizeof(float));
    for (int step = 0; step < 200; step++) {
        record<<<1, 64>>>(history); // want pointer-drift
        history += 64;
    }
}
