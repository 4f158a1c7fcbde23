__global__ void best_stretch(const float *sales, float *best, int shops, int weeks, int goods, int window) {
    int t = blockIdx.x * blockDim.x + threadIdx.x;
    if (t >= shops * goods)
        return;
    const float *own = sales + t / goods * weeks * goods + t % goods;
    float sum = 0;
    int week = 0;
    for (; week < window; week++)
        sum += own[week * goods]; // want out-of-bounds
    float most = sum;
    for (; week < weeks; week++) {
        sum += own[week * goods] - own[(week - window) * goods];
        most = fmaxf(most, sum);
    }
    best[t] = most;
}

void find_best(const float *from_host, float *best, int shops, int weeks, int goods, int window) {
    if (window < 1)
        return;
    size_t bytes = sizeof(float) * shops * weeks * goods;
    float *sales;
    cudaMalloc(&sales, bytes);
    cudaMemcpy(sales, from_host, bytes, cudaMemcpyHostToDevice);
    best_stretch<<<(shops * goods + 127) / 128, 128>>>(sales, best, shops, weeks, goods, window);
    cudaFree(sales);
}
