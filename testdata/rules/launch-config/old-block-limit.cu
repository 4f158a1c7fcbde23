// sm_1x allows 512 threads.
// flags: -arch=sm_13
__global__ void fill(int *v) { v[threadIdx.y * 32 + threadIdx.x] = 0; }
void run(int *v) {
    fill<<<1, dim3(32, 32)>>>(v); // want launch-config
}
