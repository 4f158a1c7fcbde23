// flags: -arch=sm_80
// A register is only bits: the instruction's type gives the sign, whatever the C++ type.
__global__ void signed_test(const int *in, int *out, int n) {
    unsigned left = threadIdx.x - 1;
    int value = 0;
    asm("{ .reg .pred ok; setp.lt.s32 ok, %1, %2; @ok ld.global.b32 %0, [%3]; }" // want out-of-bounds
        : "+r"(value) : "r"(left), "r"(n), "l"(in + (int)left));
    out[threadIdx.x] = value;
}

__global__ void unsigned_test(const int *in, int *out, int n) {
    int left = (int)threadIdx.x - 1, value = 0;
    asm("{ .reg .pred ok; setp.lo.u32 ok, %1, %2; @!ok bra DONE; ld.global.b32 %0, [%3]; DONE: }"
        : "+r"(value) : "r"(left), "r"(n), "l"(in + left));
    out[threadIdx.x] = value;
}

__global__ void clamp_unsigned(const int *in, int *out) {
    int left;
    asm("max.u32 %0, %1, 0;" : "=r"(left) : "r"(threadIdx.x - 1));
    out[threadIdx.x] = in[left]; // want out-of-bounds
}

__global__ void clamp_signed(const int *in, int *out) {
    unsigned left;
    asm("max.s32 %0, %1, 0;" : "=r"(left) : "r"(threadIdx.x - 1));
    out[threadIdx.x] = in[left];
}

__global__ void widen_unsigned(const int *in, int *out) {
    long long back;
    asm("cvt.u64.u32 %0, %1;" : "=l"(back) : "r"((int)threadIdx.x - 64));
    out[threadIdx.x] = in[64 + back]; // want out-of-bounds
}

__global__ void widen_signed(const int *in, int *out) {
    long long back;
    asm("cvt.s64.s32 %0, %1;" : "=l"(back) : "r"(threadIdx.x - 64));
    out[threadIdx.x] = in[64 + back];
}

__global__ void selected(const int *in, int *out) {
    int next;
    asm("{ .reg .pred p, q; .reg .u32 t; mad.lo.u32 t, %1, 2, 1; setp.ge.u32 p|q, t, 130;"
        "selp.u32 %0, t, 0, q; }" : "=r"(next) : "r"(threadIdx.x));
    out[threadIdx.x] = in[next]; // want out-of-bounds
}

int main() {
    int *in[7], *out;
    for (int i = 0; i < 7; i++) {
        cudaMalloc(&in[i], 128 * sizeof(int));
        cudaMemset(in[i], 0, 128 * sizeof(int));
    }
    cudaMalloc(&out, 128 * sizeof(int));
    signed_test<<<1, 128>>>(in[0], out, 128);
    unsigned_test<<<1, 128>>>(in[1], out, 128);
    clamp_unsigned<<<1, 128>>>(in[2], out);
    clamp_signed<<<1, 128>>>(in[3], out);
    widen_unsigned<<<1, 128>>>(in[4], out);
    widen_signed<<<1, 128>>>(in[5], out);
    selected<<<1, 128>>>(in[6], out);
}
