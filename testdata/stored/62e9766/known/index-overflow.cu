__global__ void clear(char *bytes) {
    bytes[blockIdx.x * blockDim.x + threadIdx.x] = 0;
}

int main() {
    size_t n = (size_t)6 << 30;
    char *bytes;
    cudaMalloc(&bytes, n);
    clear<<<n / 256, 256>>>(bytes);
}
