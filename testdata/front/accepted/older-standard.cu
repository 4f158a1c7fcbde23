// C++17 gave std a `byte` of its own.
#include <vector>
using namespace std;
typedef unsigned char byte;
__global__ void fill(byte *out) { out[threadIdx.x] = 1; }
void run(byte *out) { fill<<<1, 32>>>(out); }
