// flags: -arch=sm_90a
// The fix of tensor-map-stride-not-multiple-of-16.cu.
#include <cstdint>
#include <cuda.h>
#include <cuda/barrier>
#include <cuda/ptx>
namespace ptx = cuda::ptx;
#pragma nv_diag_suppress static_var_with_dynamic_init
using Gate = cuda::barrier<cuda::thread_scope_block>;
constexpr int COLS = 250, ROWS = 64, BOX_COLS = 32, BOX_ROWS = 8;
constexpr int PITCH = (COLS + 3) / 4 * 4;

__device__ void await(Gate &gate, Gate::arrival_token token) {
    long long deadline = clock64() + 1000000000;
    while (!gate.try_wait_for(Gate::arrival_token(token), cuda::std::chrono::microseconds(20)))
        if (clock64() > deadline) __trap();
}

__global__ void negate(const __grid_constant__ CUtensorMap map, int *out) {
    __shared__ alignas(128) int tile[BOX_ROWS][BOX_COLS];
    __shared__ Gate landed;
    bool first = threadIdx.x == 0 && threadIdx.y == 0;
    if (first) {
        init(&landed, BOX_COLS * BOX_ROWS);
        ptx::fence_proxy_async(ptx::space_shared);
    }
    __syncthreads();
    int32_t corner[2] = {int(blockIdx.x * BOX_COLS), int(blockIdx.y * BOX_ROWS)};
    if (first) ptx::cp_async_bulk_tensor(ptx::space_cluster, ptx::space_global, tile, &map, corner, cuda::device::barrier_native_handle(landed));
    await(landed, first ? cuda::device::barrier_arrive_tx(landed, 1, sizeof tile) : landed.arrive());
    int x = corner[0] + threadIdx.x, y = corner[1] + threadIdx.y;
    if (x < COLS) out[y * COLS + x] = -2 * tile[threadIdx.y][threadIdx.x];
}

bool describe(CUtensorMap *map, int *base, uint64_t cols, uint64_t rows, uint64_t pitch, uint32_t boxCols, uint32_t boxRows) {
    cuuint64_t dims[2] = {cols, rows}, strides[1] = {pitch * sizeof(int)};
    cuuint32_t box[2] = {boxCols, boxRows}, steps[2] = {1, 1};
    return cuTensorMapEncodeTiled(map, CU_TENSOR_MAP_DATA_TYPE_INT32, 2, base, dims, strides, box, steps, CU_TENSOR_MAP_INTERLEAVE_NONE,
                                  CU_TENSOR_MAP_SWIZZLE_NONE, CU_TENSOR_MAP_L2_PROMOTION_NONE, CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE) == CUDA_SUCCESS;
}

bool run(int *in, int *out) {
    CUtensorMap map;
    if (!describe(&map, in, COLS, ROWS, PITCH, BOX_COLS, BOX_ROWS)) return false;
    negate<<<dim3((COLS + BOX_COLS - 1) / BOX_COLS, ROWS / BOX_ROWS), dim3(BOX_COLS, BOX_ROWS)>>>(map, out);
    return true;
}
