// posix_memalign gives pageable memory, however it is aligned.
#include <stdlib.h>
__global__ void fill(void *bytes) { static_cast<float *>(bytes)[threadIdx.x] = 1; }
int main() {
    void *page;
    if (posix_memalign(&page, 4096, 4096))
        return 1;
    fill<<<1, 64>>>(page); // want host-pointer
}
