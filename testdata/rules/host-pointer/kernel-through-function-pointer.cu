// The kernel is picked through a function pointer.
__global__ void twice(float *v) { v[threadIdx.x] *= 2; }
static void start(void (*kernel)(float *), float *v) {
    kernel<<<1, 64>>>(v); // want host-pointer
}
int main() {
    static float values[64];
    start(twice, values);
}
