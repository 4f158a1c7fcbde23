// A missing row guard does not explain a race in shared memory.
__global__ void label(int *out, int w) {
    __shared__ int s[32];
    s[threadIdx.x] = threadIdx.x; // want in-block-race
    int value = s[31 - threadIdx.x] + blockIdx.y;
    out[blockIdx.y * w + blockIdx.x * 32 + threadIdx.x] = value; // want unpadded-index
}
void run(int *out) { label<<<dim3((50 + 31) / 32, 4), 32>>>(out, 50); }
