__global__ void bump(float *a) { a[threadIdx.x] += 1; }

// Its stream is for copies, and every launch of the file is in the default one.
struct Loader {
    cudaStream_t copies;
    float *ready;
    void compute();
};
void Loader::compute() { bump<<<1, 32>>>(ready); }

static void bump_and_wait(float *a) {
    bump<<<1, 32>>>(a);
    cudaDeviceSynchronize();
}
void helper_waits(float *a, cudaStream_t stream) {
    cudaStreamSynchronize(stream);
    bump_and_wait(a);
}

float first(const float *a, cudaStream_t stream) {
    float value;
    cudaStreamSynchronize(stream);
    cudaMemcpy(&value, a, sizeof value, cudaMemcpyDeviceToHost);
    return value;
}

void upload(float *a, const float *values, cudaStream_t stream) {
    cudaMemcpy(a, values, 128, cudaMemcpyHostToDevice);
}
