__global__ void serve(int *next, float *work, int tasks) {
    __shared__ int task;
    if (threadIdx.x == 0)
        task = atomicAdd(next, 1);
    __syncthreads();
    while (task < tasks) {
        work[task * 64 + threadIdx.x] += 1;
        if (threadIdx.x == 0)
            task = atomicAdd(next, 1); // want in-block-race
        __syncthreads();
    }
}

__global__ void reset_after_loop(const int *in, int *out, int rounds) {
    __shared__ int count;
    int sum = 0;
    for (int round = 0; round < rounds; round++) {
        __syncthreads();
        if (threadIdx.x == 0)
            count = in[round];
        __syncthreads();
        sum += count;
    }
    if (threadIdx.x == 0)
        count = 0; // want in-block-race
    __syncthreads();
    out[threadIdx.x] = sum + count;
}

void run(int *next, float *work, int *out, int n) {
    serve<<<4, 64>>>(next, work, n);
    reset_after_loop<<<1, 64>>>(next, out, n);
}
