#include <absent/log.h>

__global__ void clear(float *a) { a[blockIdx.x * blockDim.x + threadIdx.x] = 0; }

// Each of these lines may be the refusal, and together they cost no more than one.
void clearAll(float *a, unsigned n) {
    if (n % 128 != 0) {
        log_hint(n, Hint(0));
        log_hint(n, Hint(1));
        log_hint(n, Hint(2));
        log_hint(n, Hint(3));
        log_hint(n, Hint(4));
        log_hint(n, Hint(5));
        log_hint(n, Hint(6));
        log_hint(n, Hint(7));
        log_hint(n, Hint(8));
        log_hint(n, Hint(9));
        log_hint(n, Hint(10));
        log_hint(n, Hint(11));
        log_hint(n, Hint(12));
        log_hint(n, Hint(13));
        log_hint(n, Hint(14));
        log_hint(n, Hint(15));
        log_hint(n, Hint(16));
        log_hint(n, Hint(17));
        log_hint(n, Hint(18));
        log_hint(n, Hint(19));
        log_hint(n, Hint(20));
        log_hint(n, Hint(21));
        log_hint(n, Hint(22));
        log_hint(n, Hint(23));
        log_hint(n, Hint(24));
        log_hint(n, Hint(25));
        log_hint(n, Hint(26));
        log_hint(n, Hint(27));
        log_hint(n, Hint(28));
        log_hint(n, Hint(29));
    }
    clear<<<(n + 127) / 128, 128>>>(a);
}
