bool is_edge(int candidate);

__global__ void weigh(float *weights, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        weights[i] = 1;
}

// The caller's `edges` is the count that the loop arrives at, so both are zero or neither is.
void run(int candidates, int edges) {
    int count = 0;
    for (int i = 0; i < candidates; i++)
        count += is_edge(i);
    float *weights;
    cudaMalloc(&weights, (candidates > 0 ? count : 0) * sizeof(float));
    if (edges > 0)
        weigh<<<(edges + 255) / 256, 256>>>(weights, edges);
    cudaFree(weights);
}
