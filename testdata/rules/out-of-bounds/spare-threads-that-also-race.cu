// The spare threads of one plane run into the next. That race is the overrun's effect.
__global__ void push(float *x, float *y) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    x[i] += 1; // want out-of-bounds
    y[i] += 1;
}
void run(float *planes, int n) { push<<<(n + 127) / 128, 128>>>(planes, planes + n); }
