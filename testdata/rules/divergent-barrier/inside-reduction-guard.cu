// The barrier sits inside the shrinking guard.
__global__ void halve(int *v) {
    for (unsigned active = 64; active > 0; active /= 2)
        if (threadIdx.x < active) {
            v[threadIdx.x] /= 2;
            __syncthreads(); // want divergent-barrier
        }
}
void run(int *v) { halve<<<1, 128>>>(v); }
