// A literal with no suffix deduces double.
// flags: -arch=sm_10
template <typename T> __global__ void fill(float *v, T value) { // want double-kernel-arg
    v[threadIdx.x] = value;
}
void run(float *v) { fill<<<1, 64>>>(v, 2.5); }
