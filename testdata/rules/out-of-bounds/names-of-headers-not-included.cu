// The layer of usual headers declares std::vector and std::left, which this file never asks for.
#include <stdexcept>
using namespace std;

__device__ float vector[16];
const int left = 16;

__global__ void clear() { vector[threadIdx.x + left] = 0; } // want out-of-bounds

void run() { clear<<<1, 8>>>(); }
