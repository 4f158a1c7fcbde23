__global__ void pad(const float *in, float *padded, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    padded[i] = i < n ? in[i] : 0;
}

__global__ void twice(float *padded) { padded[blockIdx.x * blockDim.x + threadIdx.x] *= 2; }

void run(const float *in, float *padded, int n) {
    pad<<<(n + 255) / 256, 256>>>(in, padded, n);
    twice<<<(n + 255) / 256, 256>>>(padded);
}
