// The host waits for the other stream.
__global__ void answer(int *out) { *out = 42; }
int main() {
    cudaStream_t streams[2];
    for (int s = 0; s < 2; s++)
        cudaStreamCreate(&streams[s]);
    int *out;
    cudaMallocManaged(&out, sizeof(int));
    answer<<<1, 1, 0, streams[1]>>>(out);
    cudaStreamSynchronize(streams[0]);
    return *out; // want missing-sync
}
