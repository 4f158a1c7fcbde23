// flags: --disable=incomplete-analysis
#include <absent/errors.h>
__global__ void whole(float *a) { a[blockIdx.x * blockDim.x + threadIdx.x] = 0; }
void run(float *a, const int n) {
    if (n % 128 != 0) throw absent::Error(absent::format("{}", n));
    whole<<<(n + 127) / 128, 128>>>(a);
}
void run_checked(float *a, const int n) {
    absent::require(n % 128 == 0);
    whole<<<(n + 127) / 128, 128>>>(a);
}
