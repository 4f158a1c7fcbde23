// A second launch takes the remainder.
__global__ void fill(int *v, int first, int n) {
    int i = first + blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        v[i] = 0;
}
void run(int *v) {
    int n = 1000;
    fill<<<n / 256, 256>>>(v, 0, n);
    fill<<<1, n % 256>>>(v, n - n % 256, n);
}
