// The empty buffer is passed as the source.
__global__ void step(const float *from, float *to) {
    to[threadIdx.x] = from[threadIdx.x] / 2; // want uninitialized-read
}
int main() {
    float *now, *next;
    cudaMalloc(&now, 256);
    cudaMalloc(&next, 256);
    cudaMemset(now, 0, 256);
    step<<<1, 64>>>(next, now);
    float first;
    cudaMemcpy(&first, now, sizeof first, cudaMemcpyDeviceToHost);
    return first > 0;
}
