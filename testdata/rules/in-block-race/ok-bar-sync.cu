// The barrier is inline PTX in a helper.
__device__ void barrier() { asm volatile("bar.sync 0;" ::: "memory"); }
__global__ void reverse(int *v) {
    __shared__ int s[128];
    s[threadIdx.x] = v[threadIdx.x];
    barrier();
    v[threadIdx.x] = s[127 - threadIdx.x];
}
void run(int *v) { reverse<<<1, 128>>>(v); }
