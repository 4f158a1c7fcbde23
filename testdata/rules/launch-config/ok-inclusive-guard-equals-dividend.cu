// 4 + 1 is both the dividend and one past the guard's bound, by chance.
__global__ void mark(int *a, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i <= n)
        a[i] = i;
}
void run(int *a) {
    int n = 4;
    mark<<<(n + 1) / 2, 2>>>(a, n);
}
