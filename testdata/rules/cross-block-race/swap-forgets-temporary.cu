// A botched swap leaves both pointers on one buffer from the second step.
__global__ void step(const float *from, float *to) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    to[i] = from[(i + 256) % 1024]; // want cross-block-race
}
int main() {
    float *now, *next;
    cudaMalloc(&now, 4096);
    cudaMalloc(&next, 4096);
    cudaMemset(now, 0, 4096);
    for (int t = 0; t < 50; t++) {
        step<<<4, 256>>>(now, next);
        now = next;
        next = now;
    }
}
