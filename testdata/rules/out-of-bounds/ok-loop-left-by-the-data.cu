// Only the first coordinate is read whatever the data, but the buffer holds both.
__global__ void mark_inside(const float *points, bool *inside, unsigned count) {
    unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= count)
        return;
    for (unsigned axis = 0; axis < 2; axis++)
        if (points[2 * i + axis] < 0)
            return;
    inside[i] = true;
}

void run(const float *points, bool *inside, unsigned count) {
    mark_inside<<<(count + 255) / 256, 256>>>(points, inside, count);
}
