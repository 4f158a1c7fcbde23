// __syncthreads is taken to wait for the other blocks' atomics.
__global__ void normalise(float *v, float *sum) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    atomicAdd(sum, v[i]); // want cross-block-race
    __syncthreads();
    v[i] /= *sum;
}
void run(float *v, float *sum) { normalise<<<64, 256>>>(v, sum); }
