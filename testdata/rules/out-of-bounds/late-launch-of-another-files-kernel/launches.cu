__global__ void sum(float *out, int shift);
__global__ void clear(float *out);

// These use up the work that is allowed for the launches of other files, which they are not.
template <int K> void sumAll(float *out) {
    if constexpr (K > 0) sumAll<K - 1>(out);
    for (int i = 0; i < 10; i++)
        sum<<<1, 256>>>(out, K * 10 + i);
}
void sums(float *out) { sumAll<45>(out); }

void clearTooMany() {
    float *out;
    cudaMalloc(&out, 16 * sizeof(float)); // want out-of-bounds
    clear<<<1, 32>>>(out);
}
