// Passes hold different numbers of barriers, and still each ends where the next begins.
#define ROW_SUMS(name, last_barrier)                                                               \
    __global__ void name(const float *in, float *out, const int *wanted, int rows) {               \
        __shared__ float part[64];                                                                 \
        for (int row = 0; row < rows; row++)                                                       \
            if (wanted[row]) {                                                                     \
                part[threadIdx.x] = in[row * 64 + threadIdx.x];                                    \
                __syncthreads();                                                                   \
                out[row * 64 + threadIdx.x] = part[63 - threadIdx.x];                              \
                last_barrier;                                                                      \
            }                                                                                      \
    }

ROW_SUMS(right, __syncthreads())
ROW_SUMS(overtakes, ) // want in-block-race

void run(const float *in, float *out, const int *wanted, int rows) {
    right<<<1, 64>>>(in, out, wanted, rows);
    overtakes<<<1, 64>>>(in, out, wanted, rows);
}
