// Only the float part of a struct is passed.
// flags: -arch=sm_11
struct Settings { double elapsed; float gain; };
__global__ void amplify(float *v, float gain) { v[threadIdx.x] *= gain; }
void run(float *v, const Settings &settings) { amplify<<<1, 64>>>(v, settings.gain); }
