// `offset` is below 256.
__global__ void relay(int *out, int offset) {
    __shared__ int values[256], others[4096], ready;
    if (offset == 0) return;
    if (threadIdx.x == 0) ready = 0;
    __syncthreads();
    if (threadIdx.x == 1) {
        values[threadIdx.x * offset] = 1;
        __threadfence_block();
        atomicExch(&ready, 1);
    } else if (threadIdx.x == 32) {
        while (atomicAdd(&ready, 0) == 0) {}
        __threadfence_block();
        out[0] = values[offset];
    } else if (threadIdx.x == 33) {
        others[3840] = 2;
    }
}
void run(int *out, int offset) { relay<<<1, 64>>>(out, offset); }
