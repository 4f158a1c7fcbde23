// A check macro rules out sizes that would overrun.
#include <stdlib.h>
#define REQUIRE(condition) do { if (!(condition)) exit(1); } while (0)
__global__ void fill(float *v) { v[blockIdx.x * blockDim.x + threadIdx.x] = 0; }
void run(int n) {
    REQUIRE(n > 0 && n % 256 == 0);
    float *v;
    cudaMalloc(&v, n * sizeof(float));
    fill<<<(n + 255) / 256, 256>>>(v);
}
