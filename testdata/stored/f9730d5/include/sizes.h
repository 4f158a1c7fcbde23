#define COUNT (16 * SCALE)
float *pool_take(int bytes);
__device__ void team_sync();
