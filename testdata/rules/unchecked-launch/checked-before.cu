// The check comes before the launch.
// flags: --enable=unchecked-launch
__global__ void nothing() {}
int main() {
    if (cudaGetLastError() != cudaSuccess)
        return 1;
    nothing<<<1, 64>>>(); // want unchecked-launch
}
