// The doubles lie two levels down, behind a pointer.
// flags: -arch=sm_12
struct Vector { double at[3]; };
struct Body { float mass; Vector position; };
__global__ void heights(const Body *bodies, float *out) { // want double-kernel-arg
    out[threadIdx.x] = bodies[threadIdx.x].position.at[2];
}
void run(const Body *bodies, float *out) { heights<<<1, 64>>>(bodies, out); }
