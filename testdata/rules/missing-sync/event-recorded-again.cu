// The second record replaces the first, so the wait leaves out the first stream.
__global__ void produce(int *slot) { *slot = 1; }
__global__ void combine(const int *slots, int *sum) { *sum = slots[0]; }

void own_streams(int *slots, int *sum) {
    cudaStream_t a, b, last;
    cudaEvent_t done;
    cudaStreamCreate(&a);
    cudaStreamCreate(&b);
    cudaStreamCreate(&last);
    cudaEventCreate(&done);
    produce<<<1, 1, 0, a>>>(slots);
    cudaEventRecord(done, a);
    produce<<<1, 1, 0, b>>>(slots + 1);
    cudaEventRecord(done, b);
    cudaStreamWaitEvent(last, done);
    combine<<<1, 1, 0, last>>>(slots, sum); // want missing-sync
}

void join(cudaStream_t a, cudaStream_t b, cudaEvent_t done) {
    cudaEventRecord(done, a);
    cudaEventRecord(done, b);
    cudaEventSynchronize(done); // want missing-sync
}

void join_rightly(cudaStream_t a, cudaStream_t b, cudaStream_t last, cudaEvent_t done) {
    cudaEventRecord(done, a);
    cudaStreamWaitEvent(last, done);
    cudaEventRecord(done, b);
    cudaStreamWaitEvent(last, done);
}

void join_either(bool is_first, cudaStream_t a, cudaStream_t b, cudaEvent_t done) {
    if (is_first)
        cudaEventRecord(done, a);
    else
        cudaEventRecord(done, b);
    cudaEventSynchronize(done);
}
