// The tree has as many leaves as the host's loop finds.
__global__ void total(const int *in, int *out, int n, int leaves) {
    extern __shared__ int tree[];
    for (int i = threadIdx.x; i < leaves; i += blockDim.x) tree[i] = i < n ? in[i] : 0; // want out-of-bounds
    __syncthreads();
    if (threadIdx.x == 0) *out = tree[0] + tree[n - 1];
}

void run(const int *in, int *out, int points) {
    int n = 3 * points, leaves = 1;
    while (leaves < n) leaves *= 2;
    total<<<1, points, n * sizeof(int)>>>(in, out, n, leaves);
}
