__global__ void burn(const float *in, float *sink) {
    sink[0] = in[blockIdx.x] * 2;
}
__global__ void keep(const float *in, float *result) {
    result[0] = in[blockIdx.x] * 2; // want cross-block-race
}

int main() {
    float *in, *sink, *result, value;
    cudaMalloc(&in, 64 * sizeof(float));
    cudaMemset(in, 0, 64 * sizeof(float));
    cudaMalloc(&sink, sizeof(float));
    cudaMalloc(&result, sizeof(float));
    burn<<<64, 1>>>(in, sink);
    keep<<<64, 1>>>(in, result);
    cudaMemcpy(&value, result, sizeof value, cudaMemcpyDeviceToHost);
    return cudaGetLastError() || value != 0;
}
