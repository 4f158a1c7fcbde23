// One unsigned comparison guards both ends.
__global__ void shift(float *v, unsigned n) {
    unsigned i = threadIdx.x - 4;
    if (i < n)
        v[i] = 0;
}
int main() {
    float *v;
    cudaMalloc(&v, 100 * sizeof(float));
    shift<<<1, 128>>>(v, 100);
}
