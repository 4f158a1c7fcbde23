// A hash is meant to wrap.
__device__ int table[1024];
__global__ void look_up(int *out) {
    unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i] = table[i * 2654435761u % 1024];
}
void run(int *out) { look_up<<<64, 256>>>(out); }
