// The launch picks double for a template's accumulator.
// flags: -arch=sm_12
template <typename Sum> __global__ void total(const float *in, float *out, int n) {
    Sum sum = 0; // want double-demotion
    for (int k = 0; k < n; k++)
        sum += in[k];
    *out = (float)sum;
}
void run(const float *in, float *out, int n) { total<double><<<1, 1>>>(in, out, n); }
