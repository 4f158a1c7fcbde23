#include <thrust/copy.h>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/gather.h>
#include <thrust/scan.h>
#include <thrust/sort.h>

struct IsOdd {
    __host__ __device__ bool operator()(int value) const { return value & 1; }
};

void overlaps(int n) {
    thrust::device_vector<int> a(n), b(n);
    thrust::inclusive_scan(a.begin(), a.end(), a.begin());
    thrust::inclusive_scan(a.begin(), a.end() - 1, a.begin() + 1); // want library-misuse
    thrust::copy_if(a.begin(), a.end(), a.begin(), IsOdd());       // want library-misuse
    thrust::copy_if(a.begin(), a.end(), b.begin(), IsOdd());
    thrust::gather(b.begin(), b.end(), a.begin(), a.begin()); // want library-misuse
    thrust::sort(a.begin(), b.end());                         // want library-misuse
    thrust::sort_by_key(a.begin(), a.end(), b.begin());
}

void halves(int *both, int n) {
    thrust::copy(thrust::device, both, both + n, both + n);
    thrust::copy_n(thrust::device, both + 1, n, both); // want library-misuse
}
