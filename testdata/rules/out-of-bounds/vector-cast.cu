// A float4 kernel is given the count of floats.
__global__ void clear(float4 *v, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        v[i] = make_float4(0, 0, 0, 0); // want out-of-bounds
}
int main() {
    float *v;
    cudaMalloc(&v, 1024 * sizeof(float));
    clear<<<4, 256>>>(reinterpret_cast<float4 *>(v), 1024);
}
