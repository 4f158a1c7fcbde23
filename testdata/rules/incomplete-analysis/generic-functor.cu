#include <thrust/execution_policy.h>
#include <thrust/for_each.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/transform.h>

void run(float *a, int n) {
    auto first = thrust::make_counting_iterator(0);
    thrust::for_each(thrust::device, first, first + n,
                     [=] __device__(auto i) { a[i] = 0; }); // want incomplete-analysis
    // It holds no pointer, so it can reach no memory.
    thrust::transform(thrust::device, a, a + n, a, [] __device__(auto x) { return x * 2; });
}
