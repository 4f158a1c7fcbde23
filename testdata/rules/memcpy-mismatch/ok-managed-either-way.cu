// Managed memory can be either side.
int main() {
    float *managed, *device;
    cudaMallocManaged(&managed, 256);
    cudaMalloc(&device, 256);
    managed[0] = 1;
    cudaMemcpy(device, managed, 256, cudaMemcpyHostToDevice);
    cudaMemcpy(managed, device, 256, cudaMemcpyDeviceToDevice);
}
