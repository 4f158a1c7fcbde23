// The pointer advances by bytes, in units of floats.
__global__ void fill(float *half) { half[threadIdx.x] = 0; }
int main() {
    const size_t half = 64 * sizeof(float);
    float *data;
    cudaMalloc(&data, 2 * half);
    data += half;
    fill<<<1, 64>>>(data); // want pointer-drift
}
