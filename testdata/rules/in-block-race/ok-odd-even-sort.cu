// Pairs alternate between passes.
__global__ void sort(int *v) {
    __shared__ int s[128];
    s[threadIdx.x] = v[threadIdx.x];
    s[threadIdx.x + 64] = v[threadIdx.x + 64];
    for (int pass = 0; pass < 128; pass++) {
        __syncthreads();
        int i = 2 * threadIdx.x + (pass & 1);
        if (i + 1 < 128 && s[i] > s[i + 1]) {
            int kept = s[i];
            s[i] = s[i + 1];
            s[i + 1] = kept;
        }
    }
    __syncthreads();
    v[threadIdx.x] = s[threadIdx.x];
}
void run(int *v) { sort<<<1, 64>>>(v); }
