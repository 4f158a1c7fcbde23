// The allocation uses the size of the pointer.
struct Body { float x, y, z, mass; };
__global__ void weigh(Body *bodies) {
    bodies[threadIdx.x].mass = 1; // want out-of-bounds
}
int main() {
    Body *bodies;
    cudaMalloc(&bodies, 64 * sizeof(bodies));
    weigh<<<1, 64>>>(bodies);
}
