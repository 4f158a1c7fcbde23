// A scan adds the previous block's last element, which that block changes.
__global__ void add_carry(int *v) {
    __shared__ int carry;
    if (threadIdx.x == 0)
        carry = blockIdx.x ? v[blockIdx.x * blockDim.x - 1] : 0;
    __syncthreads();
    v[blockIdx.x * blockDim.x + threadIdx.x] += carry; // want cross-block-race
}
void run(int *v) { add_carry<<<16, 256>>>(v); }
