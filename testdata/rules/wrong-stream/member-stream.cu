__global__ void scale(float *x) { x[threadIdx.x] *= 2; }
__global__ void shift(float *x) { x[threadIdx.x] += 1; }

struct Stage {
    cudaStream_t stream;
    void run(float *x);
};

void Stage::run(float *x) {
    scale<<<1, 64, 0, stream>>>(x);
    shift<<<1, 64>>>(x); // want wrong-stream
}
