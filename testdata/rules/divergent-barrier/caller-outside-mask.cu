__global__ void too_few_bits(int *out) {
    out[threadIdx.x] = __shfl_sync(0xff, out[threadIdx.x], 0); // want divergent-barrier
}

__global__ void ballot_of_another_test(int *out) {
    unsigned even = __ballot_sync(~0u, threadIdx.x % 2 == 0);
    if (threadIdx.x < 32)
        __syncwarp(even); // want divergent-barrier
}

__global__ void voter_stays_away(int *out) {
    unsigned low = __ballot_sync(~0u, threadIdx.x < 20);
    if (threadIdx.x < 16)
        __syncwarp(low); // want divergent-barrier
}

__global__ void each_quarter_its_own(int *out) {
    unsigned quarter = 0xffu << (threadIdx.x & 24);
    if (threadIdx.x < 16)
        out[threadIdx.x] = __shfl_xor_sync(quarter, out[threadIdx.x], 4);
}

void run(int *out) {
    too_few_bits<<<1, 64>>>(out);
    ballot_of_another_test<<<1, 64>>>(out);
    voter_stays_away<<<1, 64>>>(out);
    each_quarter_its_own<<<1, 64>>>(out);
}
