// The offset of each chunk is added to an already advanced pointer.
__global__ void fill(float *chunk) { chunk[threadIdx.x] = 0; }
int main() {
    float *v;
    cudaMalloc(&v, 8 * 64 * sizeof(float));
    for (int k = 0; k < 8; k++) {
        v += k * 64;
        fill<<<1, 64>>>(v); // want pointer-drift
    }
}
