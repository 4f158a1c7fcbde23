__global__ void work() {}

void run(int n) {
    work<<<dim3(n, 1, 0), 32>>>(); // want launch-config
    work<<<4, dim3(32, 0)>>>();    // want launch-config
    work<<<n, 32>>>();
    int rest = 64 % 32;
    if (rest)
        work<<<1, rest>>>();
}
