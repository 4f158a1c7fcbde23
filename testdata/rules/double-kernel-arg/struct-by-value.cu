// One member of a parameter block is a double.
// flags: -arch=sm_11
struct Step { int count; double dt; };
__global__ void advance(float *x, Step step) { // want double-kernel-arg
    x[threadIdx.x] += step.count * (float)step.dt;
}
void run(float *x) {
    Step step = {4, 0.01};
    advance<<<1, 64>>>(x, step);
}
