// The double is a member of a local struct.
// flags: -arch=sm_10
struct Moments { float count; double sum; };
__global__ void mean(const float *in, float *out) {
    Moments m = {2, in[0]}; m.sum += in[1]; // want double-demotion
    *out = m.sum / m.count;
}
void run(const float *in, float *out) { mean<<<1, 1>>>(in, out); }
