// Root-mean-square wave heights by Newton's iteration, as f2c translates it from Fortran. The
// arrays are REAL A(1:M, FIRST:LAST), by buoy and Julian day. f2c moves each pointer back by the
// lower bounds, so that A(I, J) is a[i + j * dim1].
#include "../../check.h"

typedef int integer;
typedef float real;

const integer M = 64, FIRST = 2451545, DAYS = 4, ITERATIONS = 8;

static struct {
    real *a, *x;
} work_; // COMMON /WORK/

__global__ void newton_kernel(const real *a, real *x, integer dim1, integer first) {
    integer i = threadIdx.x + 1, j = blockIdx.x + first;
    x[i + j * dim1] = (x[i + j * dim1] + a[i + j * dim1] / x[i + j * dim1]) / 2;
}

static void newton_(integer *m, integer *first, integer *last) {
    integer dim1 = *m, offset = 1 + dim1 * *first, days = *last - *first + 1;
    newton_kernel<<<days, *m>>>(work_.a - offset, work_.x - offset, dim1, *first);
    CHECK(cudaGetLastError());
}

int main() {
    real mean_squares[M * DAYS], got[M * DAYS], want[M * DAYS];
    for (integer i = 0; i < M * DAYS; i++) {
        mean_squares[i] = 1 + i % 50;
        want[i] = sqrtf(mean_squares[i]);
    }

    real *a, *x;
    CHECK(cudaMalloc(&a, sizeof mean_squares));
    CHECK(cudaMalloc(&x, sizeof mean_squares));
    CHECK(cudaMemcpy(a, mean_squares, sizeof mean_squares, cudaMemcpyHostToDevice));
    CHECK(cudaMemcpy(x, mean_squares, sizeof mean_squares, cudaMemcpyHostToDevice));
    work_.a = a;
    work_.x = x;
    integer m = M, first = FIRST, last = FIRST + DAYS - 1;
    for (integer iteration = 1; iteration <= ITERATIONS; iteration++) {
        printf("iteration %d\n", iteration);
        newton_(&m, &first, &last);
        CHECK(cudaDeviceSynchronize());
    }
    CHECK(cudaMemcpy(got, x, sizeof got, cudaMemcpyDeviceToHost));
    CHECK(cudaFree(a));
    CHECK(cudaFree(x));
    return compare(got, want, M * DAYS, 1e-4);
}
