// The kernel stores results that the host will read as doubles.
// flags: -arch=sm_10
__global__ void widen(const float *in,
                      double *out) { // want double-kernel-arg
    out[threadIdx.x] = in[threadIdx.x];
}
void run(const float *in, double *out) { widen<<<1, 64>>>(in, out); }
