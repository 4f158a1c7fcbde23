// The flag that chose the allocator may be the one that chooses the deallocator.
#include <stdlib.h>
bool uses_pinned_memory();
void run(int n) {
    float *extra = nullptr;
    if (uses_pinned_memory())
        cudaMallocHost(&extra, n);
    if (uses_pinned_memory())
        cudaFreeHost(extra);
    else
        free(extra);
}
