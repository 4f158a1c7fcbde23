#include <stdio.h>
#include <vector>
__global__ void smooth(const float *in, float *out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i > 0 && i < n - 1)
        out[i] = in[i - 1] + in[i + 1];
}
__global__ void root(const float *in, float *out) {
    if (in[threadIdx.x] < 0)
        return;
    out[threadIdx.x] = sqrtf(in[threadIdx.x]);
}

void border(const float *in, int n) {
    float *out;
    std::vector<float> host(n);
    cudaMalloc(&out, n * sizeof(float));
    smooth<<<(n + 63) / 64, 64>>>(in, out, n);
    cudaMemcpy(host.data(), out, n * sizeof(float), cudaMemcpyDeviceToHost); // want uninitialized-read
    for (int i = 0; i < n; i++)
        printf("%f\n", host[i]);
}

void interior_only(const float *in, int n) {
    float *out;
    std::vector<float> host(n);
    cudaMalloc(&out, n * sizeof(float));
    smooth<<<(n + 63) / 64, 64>>>(in, out, n);
    cudaMemcpy(host.data(), out, n * sizeof(float), cudaMemcpyDeviceToHost);
    for (int i = 1; i < n - 1; i++)
        printf("%f\n", host[i]);
}

void negatives(const float *in) {
    float *out, host[64];
    cudaMalloc(&out, 256);
    root<<<1, 64>>>(in, out);
    cudaMemcpy(host, out, 256, cudaMemcpyDeviceToHost); // want uninitialized-read
    for (int i = 0; i < 64; i++)
        printf("%f\n", host[i]);
}

void negatives_left_out(const float *in, const float *given) {
    float *out, host[64];
    cudaMalloc(&out, 256);
    root<<<1, 64>>>(in, out);
    cudaMemcpy(host, out, 256, cudaMemcpyDeviceToHost);
    for (int i = 0; i < 64; i++)
        if (given[i] >= 0)
            printf("%f\n", host[i]);
}

float wrong_buffer(const float *in) {
    float *out, *spare, first;
    cudaMalloc(&out, 256);
    cudaMalloc(&spare, 256);
    smooth<<<1, 64>>>(in, out, 64);
    cudaMemcpy(&first, spare, sizeof first, cudaMemcpyDeviceToHost); // want uninitialized-read
    return first;
}
