#include <cublas_v2.h>
#include <thrust/execution_policy.h>
#include <thrust/sort.h>

void carve(cublasHandle_t blas, char *workspace, int n) {
    const double two = 2;
    double *values = (double *)(workspace + sizeof(int));
    cublasDscal(blas, n, &two, values, 1);            // want misaligned-access
    thrust::sort(thrust::device, values, values + n); // want misaligned-access
    cublasDscal(blas, n, &two, (double *)workspace + 1, 1);
}
