// cudaStreamWaitEvent holds a stream, not the host.
__global__ void answer(int *out) { *out = 42; }
int main() {
    cudaEvent_t done;
    int *out;
    cudaEventCreate(&done);
    cudaMallocManaged(&out, sizeof(int));
    answer<<<1, 1>>>(out);
    cudaEventRecord(done);
    cudaStreamWaitEvent(0, done, 0);
    return *out; // want missing-sync
}
