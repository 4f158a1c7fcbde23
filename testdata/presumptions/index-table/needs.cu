__global__ void gather(const int *from, float *out) {
    __shared__ float table[32];
    table[threadIdx.x] = threadIdx.x;
    __syncthreads();
    out[threadIdx.x] = table[from[threadIdx.x]];
}
// `from` holds numbers from 0 to 31.
void run(const int *from, float *out) { gather<<<1, 32>>>(from, out); }
