// nvcc preprocesses twice, which makes a directive of this.
#define UNROLL #pragma unroll
__global__ void clear(float *a) {
    UNROLL
    for (int i = 0; i < 4; i++)
        a[threadIdx.x * 4 + i] = 0;
    UNROLL
    for (int i = 0; i < 2; i++)
        a[threadIdx.x * 4 + i] += 1;
}
