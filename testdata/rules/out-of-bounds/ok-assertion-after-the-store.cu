#include <cassert>

// Each face is queued once, and the assertion only says so.
__global__ void enqueue(unsigned *queue, unsigned *length, unsigned *sizes, unsigned faces) {
    unsigned face = blockIdx.x * blockDim.x + threadIdx.x;
    if (face < faces) {
        unsigned slot = atomicAdd(length, 1);
        queue[slot] = face;
        assert(slot < faces);
        atomicAdd(sizes, 1);
    }
}

void run(unsigned *length, unsigned *sizes, unsigned faces) {
    unsigned *queue;
    cudaMalloc(&queue, faces * sizeof(unsigned));
    enqueue<<<(faces + 255) / 256, 256>>>(queue, length, sizes, faces);
}
