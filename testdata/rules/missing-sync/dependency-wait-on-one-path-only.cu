// flags: -arch=sm_90a
// An overlapped kernel has a dense and a strided loader, and only the dense one waits for the
// previous grid. Odd blocks take the strided one and read values that the predecessor has yet to
// write.
#include <cstdint>
constexpr int BLOCKS = 32, WIDTH = 128, N = BLOCKS * WIDTH;

__device__ void linger(long long cycles) { for (long long start = clock64(); clock64() - start < cycles;) {} }
__device__ void let_next_start() { asm volatile("griddepcontrol.launch_dependents;" ::: "memory"); }
__device__ void await_previous() { asm volatile("griddepcontrol.wait;" ::: "memory"); }

__global__ void prepare(int *stats) {
    let_next_start();
    linger(2000000);
    stats[blockIdx.x * WIDTH + threadIdx.x] += 5000;
}

__device__ int load_dense(const int *row) {
    await_previous();
    return row[threadIdx.x];
}
__device__ int load_strided(const int *row, int stride) {
    return row[threadIdx.x * stride % WIDTH]; // want missing-sync
}

__global__ void consume(const int *stats, int *out) {
    const int *row = stats + blockIdx.x * WIDTH;
    out[blockIdx.x * WIDTH + threadIdx.x] = blockIdx.x % 2 == 0 ? load_dense(row) : load_strided(row, 3);
}

template <class... Params, class... Args> void launch_overlapped(void (*kernel)(Params...), Args... args) {
    cudaLaunchAttribute early = {};
    early.id = cudaLaunchAttributeProgrammaticStreamSerialization;
    early.val.programmaticStreamSerializationAllowed = 1;
    cudaLaunchConfig_t config = {dim3(BLOCKS), dim3(WIDTH), 0, 0, &early, 1};
    cudaLaunchKernelEx(&config, kernel, args...);
}

void run(int *stats, int *out) {
    prepare<<<BLOCKS, WIDTH>>>(stats);
    launch_overlapped(consume, stats, out);
}
