// An earlier kernel fills the buffer.
__global__ void clear(float *v) { v[threadIdx.x] = 0; }
__global__ void bump(float *v) { v[threadIdx.x] += 1; }
int main() {
    float *v;
    cudaMalloc(&v, 256);
    clear<<<1, 64>>>(v);
    bump<<<1, 64>>>(v);
}
