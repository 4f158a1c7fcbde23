// A loaded index stays within the block's own part.
__global__ void count(const unsigned *in, unsigned *histograms) {
    unsigned *own = &histograms[blockIdx.x * 256];
    own[threadIdx.x] = 0;
    __syncthreads();
    atomicAdd(&own[in[blockIdx.x * 256 + threadIdx.x]], 1);
}
void run(const unsigned *in, unsigned *histograms) { count<<<8, 256>>>(in, histograms); }
