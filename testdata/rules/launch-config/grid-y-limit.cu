// The y axis of a grid ends at 65,535.
__global__ void fill(int *v) { v[blockIdx.y * 32 + threadIdx.x] = 0; }
void run(int *v) {
    fill<<<dim3(1, 100000), 32>>>(v); // want launch-config
}
