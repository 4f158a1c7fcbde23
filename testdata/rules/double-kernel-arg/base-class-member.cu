// The double is inherited.
// flags: -arch=sm_11
struct Timed { double time; };
struct Frame : Timed { int number; };
__global__ void stamp(float *v, const Frame frame) { // want double-kernel-arg
    v[threadIdx.x] = (float)frame.time;
}
void run(float *v, const Frame &frame) { stamp<<<1, 64>>>(v, frame); }
