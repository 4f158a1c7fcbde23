__global__ void paint(int *v, int colour) { v[threadIdx.x] = colour; }
__global__ void consume(const int *v, int *out) { out[threadIdx.x] = v[threadIdx.x]; }

void two_colours(int *v, cudaStream_t a, cudaStream_t b) {
    paint<<<1, 64, 0, a>>>(v, 1);
    paint<<<1, 64, 0, b>>>(v, 2); // want missing-sync
}

void refill_too_soon(int *v, int *out, const int *next, cudaStream_t compute, cudaStream_t copy) {
    consume<<<1, 64, 0, compute>>>(v, out);
    cudaMemcpyAsync(v, next, 256, cudaMemcpyHostToDevice, copy); // want missing-sync
}

void one_colour_twice(int *v, cudaStream_t a, cudaStream_t b) {
    paint<<<1, 64, 0, a>>>(v, 1);
    paint<<<1, 64, 0, b>>>(v, 1);
}

void halves(int *v, cudaStream_t a, cudaStream_t b) {
    paint<<<1, 64, 0, a>>>(v, 1);
    paint<<<1, 64, 0, b>>>(v + 64, 2);
}

void only_if_they_are_one(int *v, cudaStream_t a, cudaStream_t b) {
    if (a != b)
        return;
    paint<<<1, 64, 0, a>>>(v, 1);
    paint<<<1, 64, 0, b>>>(v, 2);
}

void sink_that_nobody_reads(cudaStream_t a, cudaStream_t b) {
    int *v;
    cudaMalloc(&v, 256);
    paint<<<1, 64, 0, a>>>(v, 1);
    paint<<<1, 64, 0, b>>>(v, 2);
    cudaFree(v);
}

__global__ void lift(int *v, int first, int end) {
    if (threadIdx.x >= first && threadIdx.x < end)
        v[threadIdx.x] += 1;
}
__global__ void lower(int *v, int first, int end) {
    if (threadIdx.x >= first && threadIdx.x < end)
        v[threadIdx.x] -= 1;
}

void callers_ranges(int *v, const int *edges, cudaStream_t a, cudaStream_t b) {
    lift<<<1, 64, 0, a>>>(v, edges[0], edges[1]);
    lower<<<1, 64, 0, b>>>(v, edges[2], edges[3]);
}
