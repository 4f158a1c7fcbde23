// As a signed number, this divisor is its own negative.
__global__ void split(const unsigned long long *in, unsigned long long *out) {
    out[threadIdx.x] = in[threadIdx.x] / 0x8000000000000000ull;
}
void run(const unsigned long long *in, unsigned long long *out) { split<<<1, 32>>>(in, out); }
