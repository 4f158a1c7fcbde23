// The halo is loaded after the barrier.
__global__ void blur(const float *in, float *out) {
    __shared__ float tile[130];
    int t = threadIdx.x, i = blockIdx.x * 128 + t + 1;
    tile[t + 1] = in[i];
    __syncthreads();
    if (t < 2)
        tile[t * 129] = in[blockIdx.x * 128 + t * 129]; // want in-block-race
    out[i] = tile[t] + tile[t + 2];
}
void run(const float *in, float *out) { blur<<<4, 128>>>(in, out); }
