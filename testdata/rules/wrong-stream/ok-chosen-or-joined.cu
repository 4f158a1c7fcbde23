__global__ void scale(float *x) { x[threadIdx.x] *= 2; }

void by_test(float *x, cudaStream_t stream) {
    if (stream)
        scale<<<1, 64, 0, stream>>>(x);
    else
        scale<<<1, 64>>>(x);
}

void by_flag(float *x, bool is_async, cudaStream_t stream) {
    if (is_async)
        scale<<<1, 64, 0, stream>>>(x);
    else
        scale<<<1, 64>>>(x);
}

void waited_for(float *x, cudaStream_t stream) {
    scale<<<1, 64>>>(x);
    cudaDeviceSynchronize();
    scale<<<1, 64, 0, stream>>>(x);
}

void joined(float *x, cudaStream_t stream, cudaEvent_t done) {
    scale<<<1, 64>>>(x);
    cudaEventRecord(done);
    cudaStreamWaitEvent(stream, done);
    scale<<<1, 64, 0, stream>>>(x);
}

static void given_blocking(float *x, cudaStream_t stream) { scale<<<1, 64>>>(x); }

void own_stream(float *x) {
    cudaStream_t stream;
    cudaStreamCreate(&stream);
    given_blocking(x, stream);
}
