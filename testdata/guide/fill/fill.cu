__global__ void fill(float *data, float value, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    data[i] = value;
}

int main() {
    const int n = 1000;
    float *data;
    cudaMalloc(&data, n * sizeof(float));
    fill<<<(n + 255) / 256, 256>>>(data, 2.0f, n);
    return cudaDeviceSynchronize();
}
