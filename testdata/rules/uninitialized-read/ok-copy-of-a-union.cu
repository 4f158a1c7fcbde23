struct Spring { int type, other; };
union Force { int type; Spring spring; };
__global__ void pull(const Force *forces, const float *positions, float *out) {
    Force force = forces[threadIdx.x];
    if (force.type == 1) out[threadIdx.x] = positions[force.spring.other];
}
