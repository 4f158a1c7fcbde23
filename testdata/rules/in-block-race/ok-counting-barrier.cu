// __syncthreads_count is a barrier too.
__global__ void reverse(int *v) {
    __shared__ int s[128];
    s[threadIdx.x] = v[threadIdx.x];
    int positive = __syncthreads_count(v[threadIdx.x] > 0);
    v[threadIdx.x] = s[127 - threadIdx.x] + positive;
}
void run(int *v) { reverse<<<1, 128>>>(v); }
