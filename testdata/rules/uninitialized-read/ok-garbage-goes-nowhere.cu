#include <stdio.h>
__global__ void twice(const float *in, float *out) { out[threadIdx.x] = 2 * in[threadIdx.x]; }

void warm_up(const float *given, float *result) {
    float *in, *out;
    cudaMalloc(&in, 256);
    cudaMalloc(&out, 256);
    twice<<<1, 64>>>(in, out);
    cudaMemcpy(in, given, 256, cudaMemcpyHostToDevice);
    twice<<<1, 64>>>(in, out);
    cudaMemcpy(result, out, 256, cudaMemcpyDeviceToHost);
}

void padded(const float *given, float *result) {
    float *in, *out;
    cudaMalloc(&in, 256);
    cudaMalloc(&out, 256);
    cudaMemcpy(in, given, 240, cudaMemcpyHostToDevice);
    twice<<<1, 64>>>(in, out);
    cudaMemcpy(result, out, 240, cudaMemcpyDeviceToHost);
    cudaFree(out);
}

int main() {
    float *in, *out, host[64];
    cudaMalloc(&in, 256);
    cudaMalloc(&out, 256);
    for (int pass = 0; pass < 100; pass++)
        twice<<<1, 64>>>(in, out);
    cudaMemcpy(host, out, 256, cudaMemcpyDeviceToHost);
    puts("timed");
}
