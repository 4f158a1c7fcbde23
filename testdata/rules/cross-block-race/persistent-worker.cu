// Taking work from a counter orders nothing.
__global__ void work(const float *in, float *out, float *total, int *next, int n) {
    for (int i = atomicAdd(next, 1); i < n; i = atomicAdd(next, 1)) {
        out[i] = 2 * in[i];
        *total += in[i]; // want cross-block-race
    }
}
void run(const float *in, float *out, float *total, int *next, int n) {
    work<<<4, 1>>>(in, out, total, next, n);
}
