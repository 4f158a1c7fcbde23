// The last thread updates a carry that the others still read.
__global__ void offsets(const int *in, int *out, int tiles) {
    __shared__ int carry;
    if (threadIdx.x == 0)
        carry = 0;
    __syncthreads();
    for (int k = 0; k < tiles; k++) {
        int value = in[k * 128 + threadIdx.x] + carry;
        out[k * 128 + threadIdx.x] = value;
        if (threadIdx.x == 127)
            carry = value; // want in-block-race
        __syncthreads();
    }
}
void run(const int *in, int *out, int tiles) { offsets<<<1, 128>>>(in, out, tiles); }
