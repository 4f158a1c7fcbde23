// sizeof of a pointer (here a decayed array parameter) is the byte count: 8 of 256 bytes are uploaded.
__global__ void twice(float *v) { v[threadIdx.x] *= 2; }
static void upload(float *d, const float h[64]) { cudaMemcpy(d, h, sizeof(h), cudaMemcpyHostToDevice); } // want memcpy-mismatch
int main() {
    float h[64] = {1}, *v; cudaMalloc(&v, sizeof h); cudaMemset(v, 0, sizeof h);
    upload(v, h);
    twice<<<1, 64>>>(v);
}
