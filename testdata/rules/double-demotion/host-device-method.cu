// A method written for the host is also called from a kernel.
// flags: -arch=sm_10
struct Ellipse {
    float a, b;
    __host__ __device__ float area() const {
        const double pi = 3.14159265358979; return pi * a * b; // want double-demotion
    }
};
__global__ void areas(const Ellipse *shapes, float *out) { out[threadIdx.x] = shapes[threadIdx.x].area(); }
void run(const Ellipse *shapes, float *out) { areas<<<1, 32>>>(shapes, out); }
