// One thread a pass updates the total.
__global__ void in_order(const float *in, float *out) {
    __shared__ float total;
    for (int turn = 0; turn < blockDim.x; turn++) {
        if (threadIdx.x == turn)
            total = (turn ? total : 0) + in[turn];
        __syncthreads();
    }
    out[threadIdx.x] = total;
}
void run(const float *in, float *out) { in_order<<<1, 96>>>(in, out); }
