// Only as many bins are cleared as there are threads.
__global__ void flush(int *out) {
    __shared__ int bins[256];
    bins[threadIdx.x] = 0;
    __syncthreads();
    for (int b = threadIdx.x; b < 256; b += blockDim.x)
        out[b] = bins[b]; // want uninitialized-read
}
void run(int *out) { flush<<<1, 128>>>(out); }
