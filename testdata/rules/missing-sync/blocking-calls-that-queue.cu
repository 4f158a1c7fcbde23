// A non-blocking stream does not wait for the default one.
__global__ void twice(const int *in, int *out) { out[threadIdx.x] = 2 * in[threadIdx.x]; }

void run(int *out, int *more) {
    int *a, *b, *c, *pinned, pageable[64] = {1};
    cudaStream_t stream;
    cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
    cudaMalloc(&a, 256);
    cudaMalloc(&b, 256);
    cudaMalloc(&c, 256);
    cudaMallocHost(&pinned, 256);
    cudaMemcpy(c, pinned, 256, cudaMemcpyHostToDevice);
    twice<<<1, 64, 0, stream>>>(c, more);
    cudaMemcpy(a, pageable, 256, cudaMemcpyHostToDevice);
    twice<<<1, 64, 0, stream>>>(a, out); // want missing-sync
    cudaMemset(b, 0, 256);
    twice<<<1, 64, 0, stream>>>(b, more); // want missing-sync
}
