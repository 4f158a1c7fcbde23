// Double constants that become floats at compile time.
// flags: -arch=sm_11
#define PI 3.14159265358979
__global__ void scale(float *v) {
    float half = 0.5;
    v[threadIdx.x] *= half * (float)(PI / 180.0);
}
void run(float *v) { scale<<<1, 64>>>(v); }
