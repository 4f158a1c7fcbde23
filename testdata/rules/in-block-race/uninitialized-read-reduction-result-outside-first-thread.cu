#include <cub/block/block_reduce.cuh>

__global__ void to_shares(const float *votes, float *shares) {
    using Adder = cub::BlockReduce<float, 128>;
    __shared__ Adder::TempStorage scratch;
    __shared__ float turnout;
    float own = votes[blockIdx.x * 128 + threadIdx.x];
    float sum = Adder(scratch).Sum(own);
    turnout = sum; // want in-block-race
    __syncthreads();
    shares[blockIdx.x * 128 + threadIdx.x] = own / turnout;
}

void count(const float *votes, float *shares) { to_shares<<<16, 128>>>(votes, shares); }
