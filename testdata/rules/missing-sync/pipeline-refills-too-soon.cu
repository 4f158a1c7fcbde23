// The third upload overwrites what the first kernel may still be reading.
__global__ void reduce(const float *chunk, float *total) { atomicAdd(total, chunk[threadIdx.x]); }

template <bool waits_for_kernel>
static void run(const float *source, float *total, int chunks) {
    float *slots[2];
    cudaStream_t copy, compute;
    cudaEvent_t filled[2], drained[2];
    cudaStreamCreate(&copy);
    cudaStreamCreate(&compute);
    for (int slot = 0; slot < 2; slot++) {
        cudaMalloc(&slots[slot], 256);
        cudaEventCreate(&filled[slot]);
        cudaEventCreate(&drained[slot]);
    }
    for (int chunk = 0; chunk < chunks; chunk++) {
        int slot = chunk % 2;
        if (waits_for_kernel) {
            cudaStreamWaitEvent(copy, drained[slot]);
            cudaMemcpyAsync(slots[slot], source + 64 * chunk, 256, cudaMemcpyHostToDevice, copy);
        } else {
            cudaMemcpyAsync(slots[slot], source + 64 * chunk, 256, cudaMemcpyHostToDevice, copy); // want missing-sync
        }
        cudaEventRecord(filled[slot], copy);
        cudaStreamWaitEvent(compute, filled[slot]);
        reduce<<<1, 64, 0, compute>>>(slots[slot], total);
        cudaEventRecord(drained[slot], compute);
    }
}

void rightly(const float *source, float *total, int chunks) { run<true>(source, total, chunks); }
void wrongly(const float *source, float *total, int chunks) { run<false>(source, total, chunks); }
