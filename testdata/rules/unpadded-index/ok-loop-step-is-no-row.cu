// A one-dimensional, guarded kernel whose inner loop steps by four.
__global__ void sum_rest(const int *in, int *out, int n) {
    size_t i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    int sum = 0;
    for (int k = i; k < n; k += 4)
        sum += in[k];
    out[i] = sum;
}
void run(const int *in, int *out) { sum_rest<<<5 / 32 + 1, 32>>>(in, out, 5); }
