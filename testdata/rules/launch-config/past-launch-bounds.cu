// The block is larger than the kernel's declared bound.
__global__ void __launch_bounds__(128) fill(int *v) { v[threadIdx.x] = 0; }
void run(int *v) {
    fill<<<1, 256>>>(v); // want launch-config
}
