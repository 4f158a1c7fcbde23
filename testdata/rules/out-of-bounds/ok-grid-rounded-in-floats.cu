static float divide_up(float a, float b) { return (a + b - 1) / b; }

__global__ void clear(float *data, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) data[i] = 0;
}

void run(float *data, int n) { clear<<<(int)divide_up(n, 128), 128>>>(data, n); }
