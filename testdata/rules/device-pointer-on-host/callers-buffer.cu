float first(const float *results, float *copy, int n) {
    cudaMemcpy(copy, results, n * sizeof(float), cudaMemcpyDeviceToHost);
    return results[0]; // want device-pointer-on-host
}

float cleared(float *managed, int n) {
    cudaMemset(managed, 0, n * sizeof(float));
    return managed[0];
}

float either(const float *values, bool is_on_device) {
    float first;
    if (is_on_device)
        cudaMemcpy(&first, values, sizeof first, cudaMemcpyDeviceToHost);
    else
        first = values[0];
    return first;
}
