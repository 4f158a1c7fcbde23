// Each array has room for 100 features, and the caller has no more.
__global__ void step(const float *in, float *out, int features) {
    __shared__ float room[200];
    float *direction = room, *residual = room + 100;
    for (int k = threadIdx.x; k < features; k += 64) {
        residual[k] = in[k];
        direction[k] = 2 * residual[k];
    }
    __syncthreads();
    out[threadIdx.x] = direction[0];
}

void run(const float *in, float *out, int features) { step<<<1, 64>>>(in, out, features); }
