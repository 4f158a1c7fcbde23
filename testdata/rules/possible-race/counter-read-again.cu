// The counter is read again, instead of using the atomic's result.
// flags: --enable=possible-race
__global__ void number(int *counter, int *out) {
    atomicAdd(counter, 1); out[blockIdx.x * blockDim.x + threadIdx.x] = *counter; // want possible-race
}
void run(int *counter, int *out) { number<<<4, 64>>>(counter, out); }
