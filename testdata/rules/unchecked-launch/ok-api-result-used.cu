// The result of cudaLaunchKernel is tested.
// flags: --enable=unchecked-launch
__global__ void nothing() {}
int main() { return cudaLaunchKernel((void *)nothing, dim3(1), dim3(64), nullptr, 0, 0) != cudaSuccess; }
