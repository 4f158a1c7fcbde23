// Spare threads read the last element, and then store nothing.
__global__ void halve(float *v, int n) {
    float value = v[min((int)threadIdx.x, n - 1)];
    if (threadIdx.x < n)
        v[threadIdx.x] = value / 2;
}
void run(float *v) { halve<<<1, 128>>>(v, 100); }
