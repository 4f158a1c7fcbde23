// Two buffers need one barrier a pass.
__global__ void gather(const float *in, float *out, int tiles) {
    __shared__ float tile[2][64];
    float sum = 0;
    for (int k = 0, side = 0; k < tiles; k++, side ^= 1) {
        tile[side][threadIdx.x] = in[k * 64 + threadIdx.x];
        __syncthreads();
        sum += tile[side][63 - threadIdx.x];
    }
    out[threadIdx.x] = sum;
}
void run(const float *in, float *out, int tiles) { gather<<<1, 64>>>(in, out, tiles); }
