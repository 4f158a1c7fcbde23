__global__ void mirror(int *p) {
    __shared__ int s[64];
    if (threadIdx.x >= 64)
        asm volatile("exit;");
    s[threadIdx.x] = p[threadIdx.x];
    __syncthreads();
    p[threadIdx.x] = s[63 - threadIdx.x];
}
void run(int *p) { mirror<<<1, 128>>>(p); }
