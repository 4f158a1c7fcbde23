// The author asked for double.
// flags: --enable=double-promotion
__global__ void mean(const float *v, double *out) {
    double sum = 0;
    for (int k = 0; k < 8; k++)
        sum += (double)v[k] * 0.125;
    *out = sum;
}
