// A static member and a host method are no part of the argument.
// flags: -arch=sm_12
struct Gain {
    static double host_default;
    float value;
    double decibels() const { return 20.0 * value; }
};
__global__ void amplify(float *v, Gain gain) { v[threadIdx.x] *= gain.value; }
void run(float *v) { amplify<<<1, 64>>>(v, Gain{2}); }
