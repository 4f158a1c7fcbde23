void print_banner();
__global__ void answer(int *out) { *out = 42; }
int main() {
    int *out;
    cudaMallocManaged(&out, sizeof(int));
    answer<<<1, 1>>>(out);
    print_banner();
    return *out; // miss missing-sync
}
