// A translated GOTO loops back over the adjustment.
__global__ void fill(float *x) { x[threadIdx.x + 1] = 0; }
int main() {
    float *x;
    int iter = 0;
    cudaMalloc(&x, 64 * sizeof(float));
L10:
    --x;
    fill<<<1, 64>>>(x); // want pointer-drift
    if (++iter < 5)
        goto L10;
}
