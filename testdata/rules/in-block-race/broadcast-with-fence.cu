// volatile and a fence stand in for a barrier; no launch is in sight.
__global__ void normalise(float *v, const float *scale) {
    __shared__ volatile float factor;
    if (threadIdx.x == 0)
        factor = 1 / scale[blockIdx.x]; // want in-block-race
    __threadfence_block();
    v[blockIdx.x * blockDim.x + threadIdx.x] *= factor;
}
