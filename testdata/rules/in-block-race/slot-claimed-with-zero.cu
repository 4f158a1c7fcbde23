// Odd threads add nothing to the count, yet store at it.
__global__ void keep_even(const float *in, float *out, int *count) {
    int slot = atomicAdd(count, threadIdx.x % 2 == 0);
    out[slot] = in[threadIdx.x]; // want in-block-race
}
__global__ void keep_even_guarded(const float *in, float *out, int *count) {
    bool keeps = threadIdx.x % 2 == 0;
    int slot = atomicAdd(count, keeps);
    if (keeps)
        out[slot] = in[threadIdx.x];
}
// Adding zero is also a way to load, here each thread's own entry.
__global__ void scatter(const float *in, float *out, int *targets) {
    out[atomicAdd(&targets[threadIdx.x], 0)] = in[threadIdx.x];
}
void run(const float *in, float *out, int *numbers) {
    keep_even<<<1, 64>>>(in, out, numbers);
    keep_even_guarded<<<1, 64>>>(in, out, numbers);
    scatter<<<1, 64>>>(in, out, numbers);
}
