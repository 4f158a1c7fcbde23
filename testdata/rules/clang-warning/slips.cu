template <typename Word> __global__ void bits(Word *out, int n) {
    out[0] = out[1] << 32; // want clang-warning
}
template __global__ void bits(unsigned *, int);

__global__ void slips(int *out, int n) {
    for (int i = 0, j = 0; i < n; j++) // want clang-warning
        atomicAdd(out, j);
    if (n != 0 || n != 5) // want clang-warning
        atomicAdd(out, 1);
    if (n > 3); // want clang-warning
}

void run(int *out, int n) {
    int blocks = n / 256 + (n % 256 != 0) ? 1 : 0; // want clang-warning
    slips<<<blocks, 256>>>(out, n);
}
