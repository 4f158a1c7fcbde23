__global__ void sum(const float *x, float *total) { atomicAdd(total, x[threadIdx.x]); }

float total_of(const float *x, float *total, cudaStream_t stream) {
    float result;
    cudaMemset(total, 0, sizeof result); // want wrong-stream
    sum<<<1, 64, 0, stream>>>(x, total);
    cudaMemcpy(&result, total, sizeof result, cudaMemcpyDeviceToHost); // want wrong-stream
    return result;
}

float waited_for(const float *x, float *total, cudaStream_t stream) {
    float result;
    sum<<<1, 64, 0, stream>>>(x, total);
    cudaStreamSynchronize(stream);
    cudaMemcpy(&result, total, sizeof result, cudaMemcpyDeviceToHost);
    return result;
}
