// Operators, conversions, constants and the storage of variables.
#include <assert.h>
#line 3 "scalars.cu" // assert quotes the path, which must not depend on the checkout

enum Mode { SLOW, FAST = 5 };
const int width = 32;
const int area = width * width;
static float table[4] = {1.5f, 2};
__constant__ double gain = 0.5;
__device__ int counter;
__managed__ int flag;
extern int elsewhere;

struct Flags {
    unsigned low : 3, high : 5;
    union {
        int whole;
        float real;
    };
};

constexpr int twice(int x) { return 2 * x; }

__global__ void __launch_bounds__(2 * width, 1) kernel(float rows[][8], volatile int *v, Flags f) {
    __shared__ float tile[width][width + 1];
    extern __shared__ char raw[];
    static int calls;
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    dim3 size = blockDim;
    assert(i < area);
    tile[threadIdx.y][i % warpSize] = rows[i][twice(2)] * 0.5 + gain;
    v[i] += v[i + 1];
    ((volatile char *)raw)[size.y]++;
    reinterpret_cast<int &>(rows[0][0]) = (int)rows[1][0];
    f.low = f.high + f.whole;
    if (width > 64)
        __syncthreads();
    asm volatile("ld.u32 %0, [%1];\n"
                 "bar.sync 0;"
                 : "=r"(calls)
                 : "l"(v)
                 : "memory");
}

size_t host(float *p, float *q, int n, char c) {
    static int *kept;
    int &alias = n > 0 ? n : *kept;
    p -= 2;
    c <<= 1;
    alias = (n + 255) / 256 + (1 << 4) + FAST;
    n = ({ int t = n; t * t; }) ?: elsewhere;
    table[0] = !n && -c;
    return (q - 1 - p) * sizeof(float) + 4 * area + alignof(double);
}
