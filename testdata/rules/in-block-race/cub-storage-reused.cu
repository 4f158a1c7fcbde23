// CUB's temporary storage is reused with no barrier.
#include <cub/block/block_reduce.cuh>
__global__ void sums(const int *a, const int *b, int *out) {
    using Reduce = cub::BlockReduce<int, 128>;
    __shared__ Reduce::TempStorage storage;
    int first = Reduce(storage).Sum(a[threadIdx.x]);
    int second = Reduce(storage).Sum(b[threadIdx.x]); // want in-block-race
    if (threadIdx.x == 0)
        *out = first + second;
}
void run(const int *a, const int *b, int *out) { sums<<<1, 128>>>(a, b, out); }
