// The instance matches the run-time block size.
template <int Size> __global__ void stage(float *out) {
    __shared__ float tile[Size];
    tile[threadIdx.x] = threadIdx.x;
    __syncthreads();
    out[threadIdx.x] = tile[Size - 1 - threadIdx.x];
}
void run(float *out, int threads) {
    switch (threads) {
    case 64: stage<64><<<1, threads>>>(out); break;
    case 128: stage<128><<<1, threads>>>(out); break;
    }
}
