// A comparison with a double literal.
// flags: --enable=double-promotion
__global__ void flush(float *v) {
    if (v[threadIdx.x] < 1e-6) // want double-promotion
        v[threadIdx.x] = 0;
}
