// An array inside a struct travels by value.
struct Taps { float at[4]; };
__global__ void weigh(float *v, Taps taps) { v[threadIdx.x] *= taps.at[threadIdx.x % 4]; }
void run(float *v) {
    Taps taps = {{1, 2, 3, 4}};
    weigh<<<1, 64>>>(v, taps);
}
