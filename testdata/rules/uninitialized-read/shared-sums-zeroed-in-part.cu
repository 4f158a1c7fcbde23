__global__ void sums(const float *in, float *out, int rounds) {
    __shared__ float partial[6 * 128];
    partial[threadIdx.x] = 0;
    for (int round = 0; round < rounds; round++)
        for (int k = 0; k < 6; k++) partial[threadIdx.x + k * 128] += in[round]; // want uninitialized-read
    __syncthreads();
    for (int k = 0; k < 6; k++) partial[threadIdx.x + k * 128] *= 2;
    out[threadIdx.x] = partial[threadIdx.x];
}
void run(const float *in, float *out, int rounds) { sums<<<1, 128>>>(in, out, rounds); }
