__global__ void pick(float *pairs, const int *side, float *out) {
    int t = threadIdx.x;
    for (int k = 0; k < 16; k++)
        pairs[16 * t + k] = k;
    out[t] = pairs[side[t] ? 16 * t + 15 : 16 * t] + pairs[16 * t + (side[t] & 15)];
}

void run(float *pairs, const int *side, float *out) {
    pick<<<1, 64>>>(pairs, side, out);
}
