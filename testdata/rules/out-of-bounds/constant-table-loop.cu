// A filter loop runs one tap past a constant table.
__constant__ float taps[5];
__global__ void gain(float *out, int radius) {
    float sum = 0;
    for (int k = -radius; k <= radius; k++)
        sum += taps[k + radius]; // want out-of-bounds
    out[threadIdx.x] = sum;
}
void run(float *out) { gain<<<1, 32>>>(out, 3); }
