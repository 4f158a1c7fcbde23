// A view outlives the buffer's reallocation.
__global__ void fill(float *v) { v[threadIdx.x] = 0; }
static void grow(float **v, size_t bytes) {
    cudaFree(*v);
    cudaMalloc(v, bytes);
}
int main() {
    float *v;
    cudaMalloc(&v, 256);
    float *view = v;
    grow(&v, 512);
    fill<<<1, 64>>>(view); // want use-after-free
}
