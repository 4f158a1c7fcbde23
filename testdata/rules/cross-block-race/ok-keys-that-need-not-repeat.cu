// Each update goes through data that may well give every thread a place of its own.
__global__ void kept_as_float(const float *winner, const float *from, float *to) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    to[(int)winner[i]] += from[i];
}

__global__ void permuted_in_block(const unsigned char *order, float *sums) {
    sums[blockIdx.x * 256 + order[blockIdx.x * 256 + threadIdx.x]] += 1;
}

__global__ void permuted_in_rounds(const unsigned char *order, float *sums, int rounds) {
    for (int round = 0; round < rounds; round++) {
        sums[order[round * 256 + threadIdx.x]] += 1;
        __syncthreads();
    }
}

__global__ void own_bins(const unsigned char *bytes, int *bins) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    bins[i * 256 + bytes[i]]++;
}

__global__ void ends_of_runs(const unsigned char *sorted, int *ends) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (sorted[i] != sorted[i + 1]) ends[sorted[i]] += i;
}

__global__ void sorted_by_cell(const int *first, const float *x, float *charge, float spacing) {
    int cell = blockIdx.x * blockDim.x + threadIdx.x;
    for (int p = first[cell]; p < first[cell + 1]; p++) charge[(int)(x[p] / spacing)] += 1;
}

void run(const unsigned char *bytes, const int *first, const float *x, float *sums, int *bins) {
    kept_as_float<<<64, 256>>>(x, x, sums);
    permuted_in_block<<<64, 256>>>(bytes, sums);
    permuted_in_rounds<<<1, 256>>>(bytes, sums, 64);
    own_bins<<<64, 256>>>(bytes, bins);
    ends_of_runs<<<64, 256>>>(bytes, bins);
    sorted_by_cell<<<64, 256>>>(first, x, sums, 0.5f);
}
