// The error is the function's result.
// flags: --enable=unchecked-launch
__global__ void nothing() {}
cudaError_t start() {
    nothing<<<1, 64>>>();
    return cudaGetLastError();
}
