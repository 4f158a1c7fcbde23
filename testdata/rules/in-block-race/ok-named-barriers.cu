// Each warp has passed one named barrier when it touches the buffer, but not the same one.
__global__ void hand_over(float *out) {
    __shared__ float buffer[32];
    if (threadIdx.x < 32) {
        asm volatile("bar.sync 1, 32;");
        buffer[threadIdx.x] = threadIdx.x;
        asm volatile("bar.arrive 2, 64;");
    } else {
        asm volatile("bar.sync 2, 64;");
        out[threadIdx.x - 32] = buffer[threadIdx.x - 32];
    }
}
void run(float *out) { hand_over<<<1, 64>>>(out); }
