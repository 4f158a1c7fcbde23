__global__ void fill(float *a, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) a[i] = 0;
}
void run(float *a, int n) {
    fill<<<n / 256, 256>>>(a, n); // miss launch-config
    int rest = n % 256;
    fill<<<1, 256>>>(a, rest);
}
