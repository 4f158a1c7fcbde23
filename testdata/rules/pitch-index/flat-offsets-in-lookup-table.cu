#include <cstdio>
#include <cstdlib>
#include <vector>
#define CK(call) do { cudaError_t e_ = (call); if (e_ != cudaSuccess) { \
    fprintf(stderr, "%s at line %d\n", cudaGetErrorName(e_), __LINE__); exit(2); } } while (0)

__global__ void undistort(const unsigned short *depth, size_t depthPitch, const int *source,
                          unsigned short *out, size_t outPitch, int width, int height) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height) return;
    int from = source[y * width + x];
    unsigned short value = depth[from]; // want pitch-index
    ((unsigned short *)((char *)out + y * outPitch))[x] = value;
}

int main() {
    const int width = 640, height = 480;
    const size_t rowBytes = width * sizeof(unsigned short);
    std::vector<unsigned short> frame(width * height), got(width * height);
    std::vector<int> table(width * height);
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++) {
            frame[y * width + x] = 1 + (x * 7 + y * 13) % 4000;
            table[y * width + x] = (y * 9 / 10 + 24) * width + x * 9 / 10 + 32;
        }
    unsigned short *depth, *out;
    int *source;
    size_t depthPitch, outPitch;
    CK(cudaMallocPitch(&depth, &depthPitch, rowBytes, height));
    CK(cudaMallocPitch(&out, &outPitch, rowBytes, height));
    CK(cudaMalloc(&source, table.size() * sizeof(int)));
    CK(cudaMemcpy(source, table.data(), table.size() * sizeof(int), cudaMemcpyHostToDevice));
    CK(cudaMemcpy2D(depth, depthPitch, frame.data(), rowBytes, rowBytes, height, cudaMemcpyHostToDevice));
    undistort<<<dim3((width + 31) / 32, (height + 7) / 8), dim3(32, 8)>>>(depth, depthPitch, source, out, outPitch, width, height);
    CK(cudaGetLastError());
    CK(cudaMemcpy2D(got.data(), rowBytes, out, outPitch, rowBytes, height, cudaMemcpyDeviceToHost));
    for (int i = 0; i < width * height; i++) if (got[i] != frame[table[i]]) return 1;
    return 0;
}
