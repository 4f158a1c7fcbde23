// flags: -arch=sm_80
// Each warp arrives at the other's barrier only after it has passed its own.
__global__ void exchange(int *out, int rounds) {
    int own = 1 + threadIdx.x / 32, other = 3 - own;
    for (int i = 0; i < rounds; i++) {
        asm volatile("bar.sync %0, 64;" ::"r"(own)); // want deadlock
        asm volatile("bar.arrive %0, 64;" ::"r"(other));
    }
    out[threadIdx.x] = own;
}
void run(int *out, int rounds) { exchange<<<1, 64>>>(out, rounds); }
