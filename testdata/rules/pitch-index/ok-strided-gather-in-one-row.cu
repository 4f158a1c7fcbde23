// cudaMemcpy2D gathers every second float of row 0; the whole source range lies in that row (a rare idiom).
int main() {
    float *m, half[150]; size_t pitch;
    cudaMallocPitch(&m, &pitch, 1200, 200); cudaMemset2D(m, pitch, 0, 1200, 200);
    cudaMemcpy2D(half, 4, m, 8, 4, 150, cudaMemcpyDeviceToHost);
}
