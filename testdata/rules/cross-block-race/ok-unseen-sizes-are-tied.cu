// The block is a quotient of two unseen sizes, which the host insists is 64.
#include <stdlib.h>
struct Shape { int channels, heads; };
const Shape *shape_of(int layer);
__global__ void per_head(float *out, int channels, int heads) {
    out[blockIdx.x * (channels / heads) + threadIdx.x] += 1;
}
void run(float *out) {
    const Shape *shape = shape_of(0);
    int channels = shape->channels, heads = shape->heads;
    if (channels / heads != 64) abort();
    per_head<<<heads, channels / heads>>>(out, channels, heads);
}
