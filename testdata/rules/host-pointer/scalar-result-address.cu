// The address of a local is given to an atomic, through a launch macro.
#define LAUNCH(kernel, ...) kernel<<<4, 64>>>(__VA_ARGS__)
__global__ void count(int *total) { atomicAdd(total, 1); }
int main() {
    int total = 0;
    LAUNCH(count, &total); // want host-pointer
    cudaDeviceSynchronize();
    return total;
}
