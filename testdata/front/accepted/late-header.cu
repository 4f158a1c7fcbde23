// `queue` is not ambiguous where it is used, since its header comes later.
using namespace std;
__device__ int queue[32];
__global__ void fill() { queue[threadIdx.x] = 1; }
#include <queue>
void run() { fill<<<1, 32>>>(); }
