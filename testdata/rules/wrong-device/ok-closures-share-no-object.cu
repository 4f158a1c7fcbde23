#include <functional>

__global__ void scale(float *x) { x[threadIdx.x] *= 2; }

void work_on(int gpu) { cudaSetDevice(gpu); }
void spawn(std::function<void()> task);

// That some closures select a device is no convention for the others.
void start(int gpu) {
    spawn([&] { work_on(gpu); });
    spawn([&] { work_on(gpu + 1); });
}

std::function<void(float *)> make_step(int blocks) {
    return [blocks](float *x) { scale<<<1, 64>>>(x + blocks); };
}
