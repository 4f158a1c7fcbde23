#include <vector>

struct Volume {
    float *cells;
    std::vector<size_t> extents;
    size_t outer() const {
        size_t product = 1;
        for (size_t axis = 0; axis + 1 < extents.size(); axis++) product *= extents[axis];
        return product;
    }
    size_t inner() const { return extents.empty() ? 1 : extents.back(); }
};

__global__ void fade(const float *from, float *to, size_t lines, size_t width) {
    size_t id = blockIdx.x * size_t(blockDim.x) + threadIdx.x;
    size_t line = id / width, place = id % width;
    to[line * width + place] = from[line * width + place] / (line + 1); // want out-of-bounds
}

void fade_volume(const Volume &from, Volume &to) {
    size_t lines = from.outer(), width = from.inner();
    fade<<<(lines * width + 255) / 256, 256>>>(from.cells, to.cells, lines, width);
}
