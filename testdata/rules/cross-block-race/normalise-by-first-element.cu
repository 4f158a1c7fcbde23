// Every block divides by an element that block 0 overwrites.
__global__ void normalise(float *v, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float first = v[0];
    __syncthreads();
    if (i < n)
        v[i] /= first; // want cross-block-race
}
void run(float *v, int n) { normalise<<<(n + 255) / 256, 256>>>(v, n); }
