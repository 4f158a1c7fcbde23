// The helpers of NVIDIA's samples, which the toolkit installed until CUDA 11.5.
#ifndef COMMON_HELPER_CUDA_H_
#define COMMON_HELPER_CUDA_H_

#include <algorithm>
#include <cuda_runtime.h>
#include <iostream>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <string>
#include <vector>

#define EXIT_WAIVED 2
#define checkCudaErrors(call) ((call) != 0 ? exit(EXIT_FAILURE) : (void)0)
#define getLastCudaError(message) checkCudaErrors(cudaGetLastError())
#define printLastCudaError(message) ((void)cudaGetLastError())
#ifndef MAX
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#endif
#ifndef MIN
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#endif

int findCudaDevice(int argc, const char **argv), gpuDeviceInit(int), gpuGetMaxGflopsDeviceId();
int _ConvertSMVer2Cores(int major, int minor);
bool checkCudaCapabilities(int major, int minor);
template <class T> const char *_cudaGetErrorEnum(T);

bool checkCmdLineFlag(int argc, const char **argv, const char *name);
int getCmdLineArgumentInt(int argc, const char **argv, const char *name);
float getCmdLineArgumentFloat(int argc, const char **argv, const char *name);
bool getCmdLineArgumentString(int argc, const char **argv, const char *name, char **);
char *sdkFindFilePath(const char *name, const char *program);

struct StopWatchInterface {
    void start(), stop(), reset();
    float getTime(), getAverageTime();
};
bool sdkCreateTimer(StopWatchInterface **), sdkDeleteTimer(StopWatchInterface **),
    sdkStartTimer(StopWatchInterface **), sdkStopTimer(StopWatchInterface **),
    sdkResetTimer(StopWatchInterface **);
float sdkGetTimerValue(StopWatchInterface **), sdkGetAverageTimerValue(StopWatchInterface **);

#endif
