// The loop ends on a vote of the whole block.
__global__ void settle(int *v) {
    bool again;
    do {
        v[threadIdx.x] /= 2;
        again = __syncthreads_or(v[threadIdx.x] > 1);
    } while (again);
}
void run(int *v) { settle<<<1, 128>>>(v); }
