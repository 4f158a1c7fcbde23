// In size_t, (0 - 1) % 6 is 3, which is also thread 4's index.
__global__ void rotate(int *v, size_t n) {
    size_t i = threadIdx.x;
    v[(i - 1) % n] += 1; // want in-block-race
}
void run(int *v) { rotate<<<1, 6>>>(v, 6); }
