__global__ void largest(float *out, const float *in) {
    float most = in[threadIdx.x];
    for (int d = 16; d > 0; d /= 2)
        most = fmaxf(most, __shfl_down_sync(~0u, most, d));
    if (threadIdx.x % 32 == 0)
        out[threadIdx.x / 32] = most; // want uninitialized-read
}

__global__ void least(int *out, const int *in, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    unsigned mask = __ballot_sync(~0u, i < n);
    if (i >= n)
        return;
    int value = in[i];
    for (int d = 16; d > 0; d /= 2)
        value = min(value, __shfl_xor_sync(mask, value, d));
    if (threadIdx.x % 32 == 0)
        atomicMin(out, value); // want uninitialized-read
}

__global__ void least_of_those_present(int *out, const int *in, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    unsigned mask = __ballot_sync(~0u, i < n);
    if (i >= n)
        return;
    int value = in[i];
    for (int d = 16; d > 0; d /= 2) {
        int other = __shfl_down_sync(mask, value, d);
        if (i + d < n)
            value = min(value, other);
    }
    if (threadIdx.x % 32 == 0)
        atomicMin(out, value);
}

void run(float *out, const float *in, int *result, const int *values, int n) {
    largest<<<1, 48>>>(out, in);
    least<<<(n + 127) / 128, 128>>>(result, values, n);
    least_of_those_present<<<(n + 127) / 128, 128>>>(result, values, n);
}
