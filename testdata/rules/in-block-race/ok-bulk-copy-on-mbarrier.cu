// flags: -arch=sm_90
__global__ void fetch(const float *in, float *out) {
    __shared__ alignas(16) float tile[64];
    __shared__ unsigned long long full;
    unsigned barrier = __cvta_generic_to_shared(&full), to = __cvta_generic_to_shared(tile);
    if (threadIdx.x == 0)
        asm volatile("mbarrier.init.shared::cta.b64 [%0], 1;" ::"r"(barrier));
    __syncthreads();
    if (threadIdx.x == 0) {
        asm volatile("mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], 256;" ::"r"(barrier));
        asm volatile("cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes "
                     "[%0], [%1], 256, [%2];" ::"r"(to), "l"(in), "r"(barrier));
    }
    asm volatile("{ .reg .pred p;\nAGAIN: mbarrier.try_wait.parity.shared::cta.b64 p, [%0], 0;\n"
                 "@!p bra AGAIN; }" ::"r"(barrier));
    out[threadIdx.x] = tile[63 - threadIdx.x];
}
void run(const float *in, float *out) { fetch<<<1, 64>>>(in, out); }
