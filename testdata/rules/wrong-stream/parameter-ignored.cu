__global__ void scale(float *x) { x[threadIdx.x] *= 2; }

void twice(float *x, cudaStream_t stream) {
    scale<<<1, 64>>>(x); // want wrong-stream
}

void in_helper(float *x) { scale<<<1, 64>>>(x); } // want wrong-stream

void through_helper(float *x, cudaStream_t stream) {
    cudaMemsetAsync(x, 0, 256, stream);
    in_helper(x);
}
