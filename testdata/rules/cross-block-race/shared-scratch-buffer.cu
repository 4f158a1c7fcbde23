// All blocks use one global scratch row.
struct Work { const float *in; float *scratch, *out; };
__global__ void reverse_rows(Work w) {
    int base = blockIdx.x * blockDim.x;
    w.scratch[threadIdx.x] = w.in[base + threadIdx.x]; // want cross-block-race
    __syncthreads();
    w.out[base + threadIdx.x] = w.scratch[blockDim.x - 1 - threadIdx.x];
}
void run(const float *in, float *out, int rows) {
    Work w = {in, nullptr, out};
    cudaMalloc(&w.scratch, 128 * sizeof(float));
    reverse_rows<<<rows, 128>>>(w);
}
