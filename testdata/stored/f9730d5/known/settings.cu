#include <sizes.h>
__global__ void turn(float *p) {
    __shared__ float s[COUNT];
    s[threadIdx.x] = p[threadIdx.x];
    team_sync();
    p[threadIdx.x] = s[COUNT - 1 - threadIdx.x];
}
int main() { turn<<<1, COUNT>>>(pool_take(4 * COUNT)); }
