struct Limits {
    int low, high;
};
const Limits usual = {0, 32};
Limits limits = usual;

__global__ void clear(float *a) { a[threadIdx.x] = 0; }

int main() {
    float *a;
    cudaMalloc(&a, 32 * sizeof(float));
    clear<<<1, limits.high>>>(a);
}
