// An address past the end is formed and not used.
__global__ void fill(float *v, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float *mine = &v[i];
    if (i < n)
        *mine = 0;
}
int main() {
    float *v;
    cudaMalloc(&v, 100 * sizeof(float));
    fill<<<1, 128>>>(v, 100);
}
