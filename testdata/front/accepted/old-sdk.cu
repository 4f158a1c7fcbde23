// CUDA 2 to 4: cutil, texture and surface references, and calls that are gone.
#include <cutil_inline.h>
#include <cutil_math.h>
#include <sm_11_atomic_functions.h>

texture<float> line;
texture<uchar4, 2, cudaReadModeNormalizedFloat> image;
surface<void, 2> canvas;

__global__ __device__ void shade(float *out) {
    register int i = __mul24(blockIdx.x, blockDim.x) + threadIdx.x;
    float4 colour = tex2D(image, i, 0) * 0.5f;
    surf2Dwrite(colour, canvas, i * 16, 0);
    out[i] = saturate(tex1Dfetch(line, i) + dot(colour, colour)) + __shfl_down(i, 1) + __any(i);
}

int main(int argc, char **argv) {
    CUT_DEVICE_INIT(argc, argv);
    cudaDeviceProp device;
    cutilSafeCall(cudaGetDeviceProperties(&device, 0));
    unsigned timer, sizes[] = {device.clockRate, device.deviceOverlap};
    char *name = "old";
    CUT_SAFE_CALL(cutCreateTimer(&timer));
    float *data;
    CUDA_SAFE_CALL(cudaMalloc((void **)&data, 128));
    image.filterMode = cudaFilterModeLinear;
    cudaBindTexture(0, line, data, 128);
    shade<<<1, 32>>>(data);
    CUT_CHECK_ERROR("shade");
    cudaThreadSynchronize();
    cudaUnbindTexture(line);
    CUT_EXIT(argc, argv);
}
