__global__ void sum(const float *data, float *sums, int count) {
    __shared__ float partial[256];
    int t = threadIdx.x;
    partial[t] = t < count ? data[blockIdx.x * count + t] : 0;
    __syncthreads();
    for (int half = count / 2; half; half /= 2)
        if (t < half)
            partial[t] += partial[t + half]; // want in-block-race
    if (t == 0)
        sums[blockIdx.x] = partial[0];
}

void run(const float *data, float *sums, int rows, int count) {
    sum<<<rows, 256>>>(data, sums, count);
}
