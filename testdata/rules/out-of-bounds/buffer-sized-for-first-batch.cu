// A lazily allocated buffer keeps the size of the first call.
__global__ void fill(float *v, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        v[i] = 0; // want out-of-bounds
}
static void process(int n) {
    static float *scratch;
    if (!scratch)
        cudaMalloc(&scratch, n * sizeof(float));
    fill<<<(n + 127) / 128, 128>>>(scratch, n);
}
int main() {
    process(500);
    process(2000);
}
