// A constant parameter block holds one double.
// flags: -arch=sm_12
struct Physics { float mass; double gravity; };
__constant__ Physics physics;
__global__ void fall(float *v) {
    v[threadIdx.x] -= (float)physics.gravity; // want double-kernel-arg
}
void run(float *v, const Physics &p) {
    cudaMemcpyToSymbol(physics, &p, sizeof p);
    fall<<<1, 64>>>(v);
}
