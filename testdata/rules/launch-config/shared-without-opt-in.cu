// More than 48 KiB of dynamic shared memory needs an opt-in.
// flags: -arch=sm_80
__global__ void stage() {
    extern __shared__ float tile[];
    tile[threadIdx.x] = 0;
}
void run() {
    stage<<<1, 256, 64 * 1024>>>(); // want launch-config
}
