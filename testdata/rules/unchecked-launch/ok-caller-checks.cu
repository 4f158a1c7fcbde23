// The caller checks, through a helper, after two launches.
// flags: --enable=unchecked-launch
#include <stdlib.h>
__global__ void nothing() {}
static void check(cudaError_t status) { if (status != cudaSuccess) abort(); }
static void start() { nothing<<<1, 64>>>(); }
int main() {
    start();
    start();
    check(cudaPeekAtLastError());
}
