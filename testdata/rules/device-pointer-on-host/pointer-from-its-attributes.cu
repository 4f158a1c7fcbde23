int main() {
    float *values;
    cudaMalloc(&values, 256);
    cudaMemset(values, 0, 256);
    cudaPointerAttributes attributes;
    cudaPointerGetAttributes(&attributes, values);
    if (attributes.type == cudaMemoryTypeManaged)
        return values[1] > 0;
    return *(float *)attributes.devicePointer > 0; // want device-pointer-on-host
}
