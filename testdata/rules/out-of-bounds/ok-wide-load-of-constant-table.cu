// The first element's value is known, but its address is still that of the whole table.
__constant__ const unsigned seeds[4] = {1, 2, 3, 4};
__global__ void start(uint4 *out) { out[threadIdx.x] = *(const uint4 *)&seeds[0]; }
void run(uint4 *out) { start<<<1, 32>>>(out); }
