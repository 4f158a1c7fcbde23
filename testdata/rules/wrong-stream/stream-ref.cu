// needs: toolkit
#include <cuda/stream_ref>

__global__ void tally(int *total) { atomicAdd(total, 1); }

static void reset(int *total, cuda::stream_ref stream) { cudaMemsetAsync(total, 0, sizeof(int), stream.get()); }

void count_in_default_stream(int *total) {
    cudaStream_t stream = 0;
    reset(total, stream);
    tally<<<1, 32, 0, stream>>>(total);
}

void count(int *total, cuda::stream_ref stream) {
    reset(total, stream);
    tally<<<1, 32>>>(total); // want wrong-stream
}
