void fetch(float *out, const float *cell) {
    cudaPointerAttributes attributes;
    cudaPointerGetAttributes(&attributes, cell);
    if (attributes.type == cudaMemoryTypeDevice)
        cudaMemcpy(out, cell, sizeof(float), cudaMemcpyDeviceToHost);
    else
        *out = *cell;
}

int main() {
    float pageable = 1, *pinned, *on_device, value;
    cudaMallocHost(&pinned, sizeof(float));
    cudaMalloc(&on_device, sizeof(float));
    cudaMemset(on_device, 0, sizeof(float));
    *pinned = 2;
    fetch(&value, &pageable);
    fetch(&value, pinned);
    fetch(&value, on_device);
}
