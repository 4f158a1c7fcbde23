// The host fills a constant table of doubles.
// flags: -arch=sm_10
__constant__ double weights[4];
__global__ void weigh(float *v) {
    v[threadIdx.x] *= (float)weights[threadIdx.x % 4]; // want double-kernel-arg
}
void run(float *v) {
    const double host[4] = {0.1, 0.2, 0.3, 0.4};
    cudaMemcpyToSymbol(weights, host, sizeof host);
    weigh<<<1, 64>>>(v);
}
