#include <cstdio>
#include <vector>

// `starts` holds count + 1 running totals. Each warp reads 32 of them and yields 31 lengths.
__global__ void lengths_of(const int* starts, int* lengths, int count) {
    int lane = threadIdx.x % 32;
    int item = (blockIdx.x * 4 + threadIdx.x / 32) * 31 + lane;
    int here = item <= count ? starts[item] : 0;
    int next = __shfl_down_sync(0xffffffff, here, 1);
    if (item < count && lane < 31) lengths[item] = next - here;
}
void measure(const int* starts, int* lengths, int count) {
    lengths_of<<<(count + 123) / 124, 128>>>(starts, lengths, count);
}
