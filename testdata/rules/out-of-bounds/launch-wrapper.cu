template <class Body> __global__ void each(int n, Body body) {
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
        body(i);
}

template <class Body> void parallel_for(int n, Body &&body) {
    each<<<64, 128>>>(n, body);
}

void run(int n) {
    float *values;
    cudaMalloc(&values, n * sizeof(float));
    parallel_for(n, [=] __device__(auto i) { values[i] = 0; });
    parallel_for(n, [=] __device__(int i) { values[i + 1] = 0; }); // want out-of-bounds
}
