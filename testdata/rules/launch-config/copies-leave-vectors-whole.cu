#include <utility>
#include <vector>

struct Shape {
    std::vector<int> extents;
};

__global__ void clear(float *rows) { rows[blockIdx.x] = 0; }

void copied(float *rows) {
    Shape shape, assigned;
    shape.extents.resize(4);
    Shape copy = shape;
    assigned = shape;
    clear<<<shape.extents.size(), 1>>>(rows);
    clear<<<copy.extents.size() * assigned.extents.size(), 1>>>(rows);
}

void moved(float *rows) {
    Shape shape;
    shape.extents.resize(4);
    Shape taken = std::move(shape);
    clear<<<taken.extents.size(), 1>>>(rows);
    clear<<<shape.extents.size(), 1>>>(rows); // want launch-config
}
