__global__ fill(int *out) { // want incomplete-analysis
    out[threadIdx.x] = 0;
}
