// The third launch argument counts elements.
__global__ void stage(const float *in, float *out) {
    extern __shared__ float tile[];
    tile[threadIdx.x] = in[threadIdx.x]; // want out-of-bounds
    __syncthreads();
    out[threadIdx.x] = tile[0];
}
void run(const float *in, float *out) { stage<<<1, 128, 128>>>(in, out); }
