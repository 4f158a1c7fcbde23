// Host doubles cross through a void * that the kernel casts.
// flags: -arch=sm_10
__global__ void halve(void *buf) { ((double *)buf)[threadIdx.x] /= 2; } // want double-kernel-arg
int main() {
    double h[32] = {1}, *v; cudaMalloc(&v, sizeof h); cudaMemcpy(v, h, sizeof h, cudaMemcpyHostToDevice);
    halve<<<1, 32>>>(v);
}
