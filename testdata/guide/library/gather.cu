__global__ void gather(float *out, const float *in, const int *from, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        out[i] = in[from[i]];
}

void run_gather(float *out, const float *in, const int *from, int n) {
    gather<<<(n + 255) / 256, 256>>>(out, in, from, n);
}
