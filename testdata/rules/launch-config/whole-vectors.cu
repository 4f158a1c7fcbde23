// With no code for a tail, the size is a multiple of four.
__global__ void clear(float *a, int n) {
    int i = (blockIdx.x * blockDim.x + threadIdx.x) * 4;
    if (i < n)
        *(float4 *)(a + i) = make_float4(0, 0, 0, 0);
}

__global__ void clear_with_tail(float *a, int n) {
    int i = (blockIdx.x * blockDim.x + threadIdx.x) * 4;
    if (i + 3 < n)
        *(float4 *)(a + i) = make_float4(0, 0, 0, 0);
    else
        for (int k = 0; k < 4; k++)
            if (i + k < n)
                a[i + k] = 0;
}

void run(float *a, int n) { clear<<<(n / 4 + 255) / 256, 256>>>(a, n); }

void run_with_tail(float *a, int n) {
    clear_with_tail<<<(n / 4 + 255) / 256, 256>>>(a, n); // want launch-config
}
