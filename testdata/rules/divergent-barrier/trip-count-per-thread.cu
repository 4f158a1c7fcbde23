// Threads make different numbers of passes.
__global__ void bump(int *v, int n) {
    for (int i = threadIdx.x; i < n; i += blockDim.x) {
        v[i] += 1;
        __syncthreads(); // want divergent-barrier
    }
}
void run(int *v) { bump<<<1, 128>>>(v, 200); }
