// flags: -arch=sm_86
const int KIB = 1024;
const cudaFuncAttribute MOST = cudaFuncAttributeMaxDynamicSharedMemorySize;

template <int Copy> __global__ void stage(int *out) {
    extern __shared__ int staged[];
    *staged = 1;
    out[blockIdx.x] = *staged;
}

__device__ int block_flag() {
    __shared__ int flags[64];
    return flags[0] = 1;
}

template <int Copy> __global__ void stage_and_flag(int *out) {
    out[blockIdx.x] = block_flag();
}

void opted(int *out) {
    cudaFuncSetAttribute(stage<0>, MOST, 96 * KIB);
    stage<0><<<1, 1, 96 * KIB>>>(out);
    stage<1><<<1, 1, 96 * KIB>>>(out); // want launch-config
}

void other_attribute(int *out) {
    cudaFuncSetAttribute(stage<2>, cudaFuncAttributePreferredSharedMemoryCarveout, 100);
    stage<2><<<1, 1, 64 * KIB>>>(out); // want launch-config
}

void past_the_ceiling(int *out) {
    cudaFuncSetAttribute(stage<3>, MOST, 128 * KIB);
    stage<3><<<1, 1, 128 * KIB>>>(out); // want launch-config
}

void with_fallback(int *out) {
    if (cudaFuncSetAttribute(stage<4>, MOST, 128 * KIB) == cudaSuccess)
        stage<4><<<1, 1, 128 * KIB>>>(out);
}

void elements_for_bytes(int *out, int n) {
    cudaFuncSetAttribute(stage<5>, MOST, n);
    stage<5><<<1, 1, n * sizeof(int)>>>(out); // want launch-config
}

void through_a_pointer(int *out, int n, bool wide) {
    auto kernel = wide ? stage<6> : stage<7>;
    if (n * 4 >= 48 * KIB)
        cudaFuncSetAttribute(kernel, MOST, n * 4);
    kernel<<<1, 1, n * 4>>>(out);
}

void once(int *out) {
    static bool is_done = false;
    if (!is_done)
        cudaFuncSetAttribute(stage<8>, MOST, 64 * KIB);
    is_done = true;
    stage<8><<<1, 1, 64 * KIB>>>(out);
}

void bounded_too_loosely(int *out, int n) {
    if (n > 0 && n <= 16384)
        stage<9><<<1, 1, n * 4>>>(out); // want launch-config
}

void not_bounded(int *out, int n) {
    stage<10><<<1, 1, n * 4>>>(out);
    stage_and_flag<0><<<1, 1, n * 4>>>(out);
}

void static_bytes_count(int *out) {
    stage_and_flag<1><<<1, 1, 48 * KIB>>>(out); // want launch-config
    stage_and_flag<1><<<1, 1, 47 * KIB>>>(out);
}

void bounded_by_types_alone(int *out, int boxes, unsigned short width) {
    stage<11><<<1, 1, (boxes + 63) / 64 * 8>>>(out);
    stage<11><<<1, 1, width * 4>>>(out);
}

void capped_too_high(int *out, int n) {
    stage<12><<<1, 1, (n < 16384 ? n : 16384) * 4>>>(out); // want launch-config
}
