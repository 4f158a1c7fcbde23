__global__ void bump(int *v) { *v += 1; }
void run(int *v, cudaStream_t *streams, int turn) {
    bump<<<1, 1, 0, streams[turn % 2]>>>(v);
    bump<<<1, 1, 0, streams[turn * turn % 2]>>>(v);
}
