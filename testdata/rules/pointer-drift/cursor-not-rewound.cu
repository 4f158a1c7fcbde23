// The batch cursor is not rewound for the second epoch.
__global__ void fill(float *batch) { batch[threadIdx.x] = 0; }
int main() {
    float *data;
    cudaMalloc(&data, 2 * 64 * sizeof(float));
    float *cursor = data;
    for (int epoch = 0; epoch < 2; epoch++)
        for (int batch = 0; batch < 2; batch++) {
            fill<<<1, 64>>>(cursor); // want pointer-drift
            cursor += 64;
        }
}
