// cudaLaunchKernel returns the error, to nobody.
// flags: --enable=unchecked-launch
__global__ void nothing() {}
int main() {
    cudaLaunchKernel((void *)nothing, dim3(1), dim3(64), nullptr, 0, 0); // want unchecked-launch
}
