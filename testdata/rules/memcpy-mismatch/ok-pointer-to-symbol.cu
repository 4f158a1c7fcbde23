// A pointer is copied on purpose.
__device__ float *current;
int main() {
    float *v;
    cudaMalloc(&v, 256);
    cudaMemcpyToSymbol(current, &v, sizeof v);
}
