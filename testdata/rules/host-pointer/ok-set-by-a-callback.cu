// The library runs the function that allocates.
#include <mutex>
__global__ void fill(float *x) { x[threadIdx.x] = 1; }
static float *table;
static void prepare() { cudaMalloc(&table, 256); }
int main() {
    std::once_flag first, second;
    float *own;
    std::call_once(first, prepare);
    std::call_once(second, [&] { cudaMalloc(&own, 256); });
    fill<<<1, 64>>>(table);
    fill<<<1, 64>>>(own);
}
