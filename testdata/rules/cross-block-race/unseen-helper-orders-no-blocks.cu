__device__ float curve(float x);
__device__ void meet_on(unsigned *count);

__global__ void shift(float *v) {
    float right = curve(v[blockIdx.x + 1]);
    v[blockIdx.x] = right; // want cross-block-race
}
__global__ void shift_after_meeting(float *v, unsigned *count) {
    float right = v[blockIdx.x + 1];
    meet_on(count);
    v[blockIdx.x] = right;
}
void run(float *v, unsigned *count) {
    shift<<<4, 1>>>(v);
    shift_after_meeting<<<4, 1>>>(v, count);
}
