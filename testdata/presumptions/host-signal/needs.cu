__global__ void answer(int *out) { *out = 42; }
int main() {
    int *out;
    cudaMallocManaged(&out, sizeof(int));
    answer<<<1, 1>>>(out);
    while (cudaStreamQuery(0) == cudaErrorNotReady) {}
    return *out;
}
