__device__ static const float TURN = 2 * 3.14159f;
__global__ void spin(float *a) { a[threadIdx.x] *= TURN; }
float run(float *a, float turns) {
    spin<<<1, 32>>>(a);
    const float &turn = TURN;
    return turns * turn;
}
