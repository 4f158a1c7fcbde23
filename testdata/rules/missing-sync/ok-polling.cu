// The host polls an event until the work is done.
__global__ void answer(int *out) { *out = 42; }
int main() {
    cudaEvent_t done;
    int *out;
    cudaEventCreate(&done);
    cudaMallocManaged(&out, sizeof(int));
    answer<<<1, 1>>>(out);
    cudaEventRecord(done);
    while (cudaEventQuery(done) == cudaErrorNotReady) {}
    return *out;
}
