// The host reads back a __device__ double.
// flags: -arch=sm_11
__device__ double result;
__global__ void keep(const float *v) {
    result = v[0]; // want double-kernel-arg
}
double run(const float *v) {
    double copy;
    keep<<<1, 1>>>(v);
    cudaMemcpyFromSymbol(&copy, result, sizeof copy);
    return copy;
}
