// The error is fetched and thrown away.
// flags: --enable=unchecked-launch
__global__ void nothing() {}
int main() {
    nothing<<<1, 64>>>(); // want unchecked-launch
    cudaGetLastError();
}
