// flags: -arch=sm_80
#include <cooperative_groups.h>

__global__ void shift(int *data, int *out, bool meets) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    data[i] = i;
    if (meets) {
        cooperative_groups::this_grid().sync();
        out[i] = data[(i + 128) % 1024];
    }
}

void run(int *data, int *out) {
    bool meets = true;
    void *arguments[] = {&data, &out, &meets};
    shift<<<8, 128>>>(data, out, false);
    shift<<<8, 128>>>(data, out, true); // want launch-config
    cudaLaunchCooperativeKernel((void *)shift, 8, 128, arguments);

    cudaLaunchAttribute together;
    together.id = cudaLaunchAttributeCooperative;
    together.val.cooperative = 1;
    cudaLaunchConfig_t config = {dim3(8), dim3(128), 0, 0, &together, 1};
    cudaLaunchKernelEx(&config, shift, data, out, true);
    config.numAttrs = 0;
    cudaLaunchKernelEx(&config, shift, data, out, true); // want launch-config
}
