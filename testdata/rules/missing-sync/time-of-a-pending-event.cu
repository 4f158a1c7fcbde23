__global__ void bump(float *a) { a[threadIdx.x] += 1; }

static void record(float *a, cudaEvent_t *start, cudaEvent_t *stop) {
    cudaEventCreate(start);
    cudaEventCreate(stop);
    cudaEventRecord(*start);
    bump<<<1, 32>>>(a);
    cudaEventRecord(*stop);
}

float asks_at_once(float *a) {
    cudaEvent_t start, stop;
    float time;
    record(a, &start, &stop);
    cudaEventElapsedTime(&time, start, stop); // want missing-sync
    return time;
}

float waits(float *a) {
    cudaEvent_t start, stop;
    float time;
    record(a, &start, &stop);
    cudaEventSynchronize(stop);
    cudaEventElapsedTime(&time, start, stop);
    return time;
}

float copies_first(float *a) {
    cudaEvent_t start, stop;
    float time, result[32];
    record(a, &start, &stop);
    cudaMemcpy(result, a, sizeof result, cudaMemcpyDeviceToHost);
    cudaEventElapsedTime(&time, start, stop);
    return time + result[0];
}
