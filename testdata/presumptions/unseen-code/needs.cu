void wait_for_the_gpu();
__global__ void answer(int *out) { *out = 42; }
int main() {
    int *out;
    cudaMallocManaged(&out, sizeof(int));
    answer<<<1, 1>>>(out);
    wait_for_the_gpu();
    return *out;
}
