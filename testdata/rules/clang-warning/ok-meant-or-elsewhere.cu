#pragma clang diagnostic warning "-Wunused-variable"

template <typename Word> __global__ void high_half(Word *out) {
    if (sizeof(Word) == 8)
        atomicOr((unsigned *)out, out[1] >> 32);
}
template __global__ void high_half(unsigned *);

__global__ void assigns(int *out, const int *in) {
    int value, spare;
    if (value = in[0])
        atomicAdd(out, value);
    if (value < 32 & in[1])
        atomicAdd(out, 1);
}

bool far_from_the_gpu(int n) { return n & 1 == 0; }
