__global__ void fill(cudaSurfaceObject_t surface) {}

void run(int count) {
    cudaSurfaceObject_t surfaces[count] = {0};
    fill<<<1, 1>>>(surfaces[0]);
}
