// All threads read one shared flag, though the count of earlier barriers is in terms of the warp.
int padded_rows();
__global__ void gather(const float *in, float *out, int *finished, int rows) {
    __shared__ int ticket;
    float sum = 0;
    for (int row = threadIdx.x / 32; row < rows; row += blockDim.x / 32) {
        sum += in[row];
        __syncthreads();
    }
    if (threadIdx.x == 0)
        ticket = atomicAdd(finished, 1);
    __syncthreads();
    if (ticket == gridDim.x - 1) {
        __syncthreads();
        out[threadIdx.x] = sum;
    }
}
void run(const float *in, float *out, int *finished) {
    gather<<<4, 256>>>(in, out, finished, padded_rows());
}
