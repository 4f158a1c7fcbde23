// A library fills the buffer.
void generate_uniform(float *v, int n);
__global__ void bump(float *v) { v[threadIdx.x] += 1; }
int main() {
    float *v;
    cudaMalloc(&v, 256);
    generate_uniform(v, 64);
    bump<<<1, 64>>>(v);
}
