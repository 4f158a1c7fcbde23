// The second run starts where the first, of a loaded length, ends.
__global__ void gather(const int *a, const int *b, const int *lengths, int *out) {
    __shared__ int both[256];
    int first = lengths[0], second = lengths[1];
    for (int i = threadIdx.x; i < first; i += 256)
        both[i] = a[i];
    for (int i = threadIdx.x; i < second; i += 256)
        both[first + i] = b[i];
    __syncthreads();
    out[threadIdx.x] = both[threadIdx.x];
}
