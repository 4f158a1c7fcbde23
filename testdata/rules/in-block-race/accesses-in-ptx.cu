// flags: -arch=sm_80
__device__ unsigned shared_address(const void *p) {
    unsigned address;
    asm("{ .reg .u64 t; cvta.to.shared.u64 t, %1; cvt.u32.u64 %0, t; }" : "=r"(address) : "l"(p));
    return address;
}

__global__ void store_then_load(float *out) {
    __shared__ float4 tile[64];
    float x = threadIdx.x, y;
    asm volatile("st.shared.v2.f32 [%0+8], {%1, %1};" ::"r"(shared_address(&tile[threadIdx.x])), "f"(x)); // want in-block-race
    asm volatile("membar.cta; // bar.sync 0;");
    asm volatile("ld.shared.f32 %0, [%1+12];" : "=f"(y) : "r"(shared_address(&tile[63 - threadIdx.x])));
    out[threadIdx.x] = y;
}

__global__ void rows_of_other_warp(const uint4 *in, unsigned *out) {
    __shared__ uint4 rows[64];
    unsigned part;
    rows[threadIdx.x] = in[threadIdx.x]; // want in-block-race
    asm volatile("ldmatrix.sync.aligned.m8n8.x1.shared.b16 {%0}, [%1];"
                 : "=r"(part)
                 : "r"(shared_address(&rows[63 - threadIdx.x])));
    out[threadIdx.x] = part;
}

// Only the threads that the predicate picks make the store.
__global__ void predicated(int *out) {
    __shared__ int cell;
    asm volatile("{\n .reg .pred p;\n setp.eq.u32 p, %1, 0;\n @p st.shared.b32 [%0], %1;\n}"
                 ::"r"(shared_address(&cell)), "r"(threadIdx.x));
    asm volatile("barrier.sync 0;");
    out[threadIdx.x] = cell;
}

// A swizzled address is not followed, but it still fills the tile.
__global__ void swizzled(const uint4 *in, uint4 *out) {
    __shared__ uint4 tile[64];
    unsigned to = (unsigned)__cvta_generic_to_shared(&tile[threadIdx.x]) ^ 16;
    asm volatile("cp.async.cg.shared.global [%0], [%1], 16;" ::"r"(to), "l"(in + threadIdx.x));
    asm volatile("cp.async.wait_all;");
    __syncthreads();
    out[threadIdx.x] = tile[threadIdx.x];
}

void run(float *out, uint4 *in) {
    store_then_load<<<1, 64>>>(out);
    rows_of_other_warp<<<1, 64>>>(in, (unsigned *)out);
    predicated<<<1, 64>>>((int *)out);
    swizzled<<<1, 64>>>(in, (uint4 *)out);
}
