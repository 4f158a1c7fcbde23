#include <cstdlib>

struct Shape { int blocks, threads; };

__global__ void step() {}

void run(int n) {
    Shape *shape = (Shape *)malloc(sizeof *shape);
    shape->blocks = n;
    step<<<shape->blocks, shape->threads>>>(); // want uninitialized-read
    free(shape);
}
