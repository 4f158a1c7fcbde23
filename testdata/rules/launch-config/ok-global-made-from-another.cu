int count_processors() {
    cudaDeviceProp properties;
    cudaGetDeviceProperties(&properties, 0);
    return properties.multiProcessorCount;
}

int processors = count_processors();
int resident_blocks = 2 * processors;

__global__ void mark(int *flags) { flags[blockIdx.x] = 1; }

int main() {
    int *flags;
    cudaMalloc(&flags, resident_blocks * sizeof(int));
    mark<<<resident_blocks, 1>>>(flags);
}
