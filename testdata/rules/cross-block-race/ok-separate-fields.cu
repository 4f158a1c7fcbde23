// Threads read a neighbour's position and write their own force.
struct Particle { float position, force; };
__global__ void pull(Particle *p, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i + 1 < n)
        p[i].force = p[i + 1].position - p[i].position;
}
void run(Particle *p, int n) { pull<<<(n + 63) / 64, 64>>>(p, n); }
