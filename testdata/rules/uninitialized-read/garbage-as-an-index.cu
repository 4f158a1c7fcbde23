// Nothing fetches the result, but the address alone can fault.
__global__ void gather(const int *picks, const float *in, float *out) {
    out[threadIdx.x] = in[picks[threadIdx.x]]; // want uninitialized-read
}

void run(const float *in) {
    int *picks;
    float *out;
    cudaMalloc(&picks, 256);
    cudaMalloc(&out, 256);
    gather<<<1, 64>>>(picks, in, out);
    cudaFree(out);
}
