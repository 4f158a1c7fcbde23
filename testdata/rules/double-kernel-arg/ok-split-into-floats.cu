// The host splits a double into two floats.
// flags: -arch=sm_10
__global__ void shift(float *v, float2 by) { v[threadIdx.x] = (v[threadIdx.x] + by.y) + by.x; }
void run(float *v, double by) {
    float high = (float)by;
    shift<<<1, 64>>>(v, make_float2(high, (float)(by - high)));
}
