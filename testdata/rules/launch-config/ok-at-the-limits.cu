// Exactly at the limits, and a block size from the caller.
__global__ void nothing() {}
void run(int threads) {
    nothing<<<dim3(100000, 65535), dim3(4, 4, 64), 48 * 1024>>>();
    nothing<<<1, threads>>>();
}
