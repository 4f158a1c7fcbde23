// The adjustment is stored in a heap context, by a helper.
#include <stdlib.h>
struct Context { float *a; int lda; };
__global__ void fill(float *a, int lda) { a[threadIdx.x + 1 + (blockIdx.x + 1) * lda] = 0; }
static void adjust(Context *c) { c->a = &c->a[-(c->lda + 1)]; }
void run(int n) {
    Context *c = (Context *)malloc(sizeof *c);
    c->lda = n;
    cudaMalloc(&c->a, n * n * sizeof(float));
    int iter = 0;
    do {
        adjust(c);
        fill<<<n, n>>>(c->a, c->lda); // want pointer-drift
    } while (++iter < 20);
}
