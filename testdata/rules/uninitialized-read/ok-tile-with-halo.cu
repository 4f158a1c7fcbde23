// Edge threads fill the halo.
__global__ void blur(const float *in, float *out) {
    __shared__ float tile[66];
    int t = threadIdx.x;
    tile[t + 1] = in[t];
    if (t < 2)
        tile[t * 65] = 0;
    __syncthreads();
    out[t] = tile[t] + tile[t + 1] + tile[t + 2];
}
void run(const float *in, float *out) { blur<<<1, 64>>>(in, out); }
