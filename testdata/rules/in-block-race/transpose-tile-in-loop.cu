// A grid-stride transpose reuses its tile with one barrier.
__global__ void transpose(const float *in, float *out, int planes) {
    __shared__ float tile[16][17];
    for (int p = blockIdx.x; p < planes; p += gridDim.x) {
        tile[threadIdx.y][threadIdx.x] = in[p * 256 + threadIdx.y * 16 + threadIdx.x]; // want in-block-race
        __syncthreads();
        out[p * 256 + threadIdx.y * 16 + threadIdx.x] = tile[threadIdx.x][threadIdx.y];
    }
}
void run(const float *in, float *out, int planes) { transpose<<<8, dim3(16, 16)>>>(in, out, planes); }
