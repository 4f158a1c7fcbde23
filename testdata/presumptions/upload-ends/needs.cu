__global__ void add(int *v) { v[threadIdx.x] += 1; }
void run(int *reference, int *work, cudaStream_t *made) {
    int table[64] = {1};
    cudaStreamCreateWithFlags(made, cudaStreamNonBlocking);
    cudaMemcpy(reference, table, sizeof table, cudaMemcpyHostToDevice);
    add<<<1, 64, 0, *made>>>(work);
    cudaStreamSynchronize(*made);
    add<<<1, 64, 0, *made>>>(reference);
}
