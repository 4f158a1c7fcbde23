// The host vector has one element for each row, not each cell.
#include <vector>
void download(const float *device, int rows, int cols) {
    std::vector<float> host(rows);
    if (cols == 8)
        cudaMemcpy(host.data(), device, rows * cols * sizeof(float), cudaMemcpyDeviceToHost); // miss memcpy-mismatch
}
