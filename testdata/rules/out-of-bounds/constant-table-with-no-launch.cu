// The last pass looks for a knot after the last.
__constant__ float knots[4] = {0, 1, 4, 9};
__global__ void clamp_sum(const float *in, float *out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float sum = 0;
    for (int k = 0; k < 4; k++)
        sum += fminf(in[i], knots[k + 1]); // want out-of-bounds
    out[i] = sum;
}
