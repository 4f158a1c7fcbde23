// A view struct carries a pointer to doubles.
// flags: -arch=sm_10
struct Series { const double *values; int length; };
__global__ void narrow(Series series, float *out) { // want double-kernel-arg
    if (threadIdx.x < series.length)
        out[threadIdx.x] = series.values[threadIdx.x];
}
void run(const double *values, float *out) { narrow<<<1, 64>>>(Series{values, 50}, out); }
