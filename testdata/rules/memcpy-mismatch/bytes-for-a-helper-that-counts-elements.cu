template <typename T> void upload(T *to, const T *from, size_t count) {
    cudaMemcpy(to, from, count * sizeof(T), cudaMemcpyHostToDevice);
}

static void clear(float *values, int count) {
    size_t bytes = sizeof(float) * count;
    cudaMemset(values, 0, bytes);
}

void scales_twice(double *to, const double *from, float *sums, int n) {
    upload(to, from, n * 3 * sizeof(double)); // want memcpy-mismatch
    clear(sums, sizeof(float) * n); // want memcpy-mismatch
}

void scales_once(char *raw, const char *bytes, float *sums, int n) {
    upload(raw, bytes, n * sizeof(double));
    clear(sums, 4 * n);
    clear(sums, n * sizeof(float4) / sizeof(float));
}
