// A helper scales a size that is already in bytes.
template <typename T> void upload(T *to, const T *from, size_t count) {
    cudaMemcpy(to, from, count * sizeof(T), cudaMemcpyHostToDevice); // want memcpy-mismatch
}
void run(const float *host, int n) {
    size_t bytes = n * sizeof(float);
    float *v;
    cudaMalloc(&v, bytes);
    upload(v, host, bytes);
}
