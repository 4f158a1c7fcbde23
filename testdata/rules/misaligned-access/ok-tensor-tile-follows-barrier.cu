// flags: -arch=sm_90a
// The fix of tensor-tile-follows-barrier.cu.
#include <cstdint>
#include <cuda.h>
constexpr int COLS = 256, ROWS = 128, BOX_COLS = 32, BOX_ROWS = 8, TILE_BYTES = BOX_COLS * BOX_ROWS * sizeof(int);
constexpr int round_up(int n, int unit) { return (n + unit - 1) / unit * unit; }
constexpr int TILE_OFFSET = round_up(sizeof(uint64_t), 128);

__device__ uint32_t smem(const void *p) { return (uint32_t)__cvta_generic_to_shared(p); }
__device__ void proxy_fence() { asm volatile("fence.proxy.async.shared::cta;" ::: "memory"); }
__device__ void bar_init(uint64_t *bar, uint32_t count) {
    asm volatile("mbarrier.init.shared::cta.b64 [%0], %1;" ::"r"(smem(bar)), "r"(count) : "memory");
}
__device__ void bar_expect(uint64_t *bar, uint32_t bytes) {
    asm volatile("mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], %1;" ::"r"(smem(bar)), "r"(bytes) : "memory");
}
__device__ void bar_wait(uint64_t *bar, uint32_t parity) {
    asm volatile("{\n.reg .pred p;\n.reg .s64 now;\nAGAIN:\nmbarrier.try_wait.parity.shared::cta.b64 p, [%0], %1;\n@p bra READY;\n"
                 "mov.u64 now, %%clock64;\nsetp.lt.s64 p, now, %2;\n@p bra AGAIN;\ntrap;\nREADY:\n}"
                 ::"r"(smem(bar)), "r"(parity), "l"(clock64() + 1000000000) : "memory");
}
__device__ void box_load(void *to, const CUtensorMap *map, int x, int y, uint64_t *bar) {
    asm volatile("cp.async.bulk.tensor.2d.shared::cluster.global.tile.mbarrier::complete_tx::bytes [%0], [%1, {%2, %3}], [%4];"
                 ::"r"(smem(to)), "l"(map), "r"(x), "r"(y), "r"(smem(bar)) : "memory");
}

__global__ void add_one(const __grid_constant__ CUtensorMap map, int *out) {
    extern __shared__ __align__(128) unsigned char arena[];
    uint64_t *landed = reinterpret_cast<uint64_t *>(arena);
    int *tile = reinterpret_cast<int *>(arena + TILE_OFFSET);
    int x = blockIdx.x * BOX_COLS, y = blockIdx.y * BOX_ROWS;
    if (threadIdx.x == 0) {
        bar_init(landed, 1);
        proxy_fence();
        bar_expect(landed, TILE_BYTES);
        box_load(tile, &map, x, y, landed);
    }
    __syncthreads();
    bar_wait(landed, 0);
    out[(y + threadIdx.x / BOX_COLS) * COLS + x + threadIdx.x % BOX_COLS] = tile[threadIdx.x] + 1;
}

bool describe(CUtensorMap *map, int *base, uint64_t cols, uint64_t rows, uint64_t pitch, uint32_t boxCols, uint32_t boxRows) {
    cuuint64_t dims[2] = {cols, rows}, strides[1] = {pitch * sizeof(int)};
    cuuint32_t box[2] = {boxCols, boxRows}, steps[2] = {1, 1};
    return cuTensorMapEncodeTiled(map, CU_TENSOR_MAP_DATA_TYPE_INT32, 2, base, dims, strides, box, steps, CU_TENSOR_MAP_INTERLEAVE_NONE,
                                  CU_TENSOR_MAP_SWIZZLE_NONE, CU_TENSOR_MAP_L2_PROMOTION_NONE, CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE) == CUDA_SUCCESS;
}

bool run(int *in, int *out) {
    CUtensorMap map;
    if (!describe(&map, in, COLS, ROWS, COLS, BOX_COLS, BOX_ROWS)) return false;
    add_one<<<dim3(COLS / BOX_COLS, ROWS / BOX_ROWS), BOX_COLS * BOX_ROWS, TILE_OFFSET + TILE_BYTES>>>(map, out);
    return true;
}
