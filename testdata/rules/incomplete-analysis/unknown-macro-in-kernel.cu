// An undeclared call may be the barrier, so no race is claimed.
__global__ void reverse(int *v) {
    __shared__ int s[64];
    s[threadIdx.x] = v[threadIdx.x];
    PROJECT_SYNC(); // want incomplete-analysis
    v[threadIdx.x] = s[63 - threadIdx.x];
}
void run(int *v) { reverse<<<1, 64>>>(v); }
