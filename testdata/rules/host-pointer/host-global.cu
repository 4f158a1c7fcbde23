// A global array that lacks __device__.
static float weights[64];
__global__ void weigh(float *v, const float *w) { v[threadIdx.x] *= w[threadIdx.x]; }
void run(float *v) {
    weigh<<<1, 64>>>(v, weights); // want host-pointer
}
