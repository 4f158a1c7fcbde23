__global__ void carry(const float *in, float *out, int slot) {
    extern __shared__ float cells[];
    cells[threadIdx.x == 0 ? slot : 256 + threadIdx.x] = in[threadIdx.x]; // want in-block-race
    out[threadIdx.x] = threadIdx.x < 127 ? cells[257 + threadIdx.x] : 0;
}
void run(const float *in, float *out, int slot) { carry<<<1, 128, 2048>>>(in, out, slot); }
