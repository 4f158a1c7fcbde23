// The helper library of the SDK up to CUDA 4.2, which programs used but did not ship. Each checking
// macro evaluates its argument once.
#ifndef _CUTIL_H_
#define _CUTIL_H_

#include <cuda_runtime.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define __CUDALINT_CHECK(call)                                                                     \
    {                                                                                              \
        if ((call) != 0)                                                                           \
            exit(EXIT_FAILURE);                                                                    \
    }
#define __CUDALINT_REQUIRE(condition) __CUDALINT_CHECK(!(condition))

#define CUDA_SAFE_CALL(call) __CUDALINT_CHECK(call)
#define CUDA_SAFE_CALL_NO_SYNC(call) __CUDALINT_CHECK(call)
#define CU_SAFE_CALL(call) __CUDALINT_CHECK(call)
#define CU_SAFE_CALL_NO_SYNC(call) __CUDALINT_CHECK(call)
#define CUFFT_SAFE_CALL(call) __CUDALINT_CHECK(call)
#define CUDA_SAFE_THREAD_SYNC() __CUDALINT_CHECK(cudaThreadSynchronize())
#define CUT_SAFE_CALL(call) __CUDALINT_REQUIRE(call)
#define CUT_SAFE_MALLOC(call) __CUDALINT_REQUIRE(call)
#define CUT_CONDITION(condition) __CUDALINT_REQUIRE(condition)
#define CUT_CHECK_ERROR(message) __CUDALINT_CHECK(cudaGetLastError())
#define CUT_CHECK_ERROR_GL() {}
#define CUT_CHECK_DEVICE() {}
#define CUT_DEVICE_INIT(...) {}
#define CUT_EXIT(argc, argv) exit(EXIT_SUCCESS);
#define CUT_BANK_CHECKER(array, index) array[index]

// These were calls, so they are expressions.
#define __CUDALINT_CHECKED(call) ((call) != 0 ? exit(EXIT_FAILURE) : (void)0)
#define cutilSafeCall(call) __CUDALINT_CHECKED(call)
#define cutilSafeCallNoSync(call) __CUDALINT_CHECKED(call)
#define cutilDrvSafeCall(call) __CUDALINT_CHECKED(call)
#define cutilDrvSafeCallNoSync(call) __CUDALINT_CHECKED(call)
#define cufftSafeCall(call) __CUDALINT_CHECKED(call)
#define cutilSafeThreadSync() __CUDALINT_CHECKED(cudaThreadSynchronize())
#define cutilCheckError(call) __CUDALINT_CHECKED(!(call))
#define cutilSafeMalloc(call) __CUDALINT_CHECKED(!(call))
#define cutilCondition(condition) __CUDALINT_CHECKED(!(condition))
#define cutilCheckMsg(message) __CUDALINT_CHECKED(cudaGetLastError())
#define cutilCheckMsgAndSync(message) __CUDALINT_CHECKED(cudaGetLastError() || cudaThreadSynchronize())
#define cutilDeviceSynchronize() cudaThreadSynchronize()
#define cutilDeviceReset() cudaThreadExit()
#define cutilExit(argc, argv) exit(EXIT_SUCCESS)
#define cutilBankChecker(array, index) array[index]

#ifndef MIN
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#endif
#ifndef MAX
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#endif

typedef enum CUTBoolean { CUTFalse, CUTTrue } CUTBoolean;

#ifdef __cplusplus
#define __CUDALINT_QUIET , bool verbose = false
extern "C" {
#else
#define __CUDALINT_QUIET
#endif

int cutilDeviceInit(int argc, char **argv), cutilChooseCudaDevice(int argc, char **argv);
int cutGetMaxGflopsDeviceId(void);
void cutFree(void *);
char *cutFindFilePath(const char *name, const char *program);

CUTBoolean cutCreateTimer(unsigned *), cutDeleteTimer(unsigned), cutStartTimer(unsigned),
    cutStopTimer(unsigned), cutResetTimer(unsigned);
float cutGetTimerValue(unsigned), cutGetAverageTimerValue(unsigned);

CUTBoolean cutCheckCmdLineFlag(int argc, const char **argv, const char *name);
CUTBoolean cutGetCmdLineArgumenti(int argc, const char **argv, const char *name, int *);
CUTBoolean cutGetCmdLineArgumentf(int argc, const char **argv, const char *name, float *);
CUTBoolean cutGetCmdLineArgumentstr(int argc, const char **argv, const char *name, char **);

#define __CUDALINT_FILES(suffix, T)                                                                \
    CUTBoolean cutReadFile##suffix(const char *, T **, unsigned *count __CUDALINT_QUIET);          \
    CUTBoolean cutLoadPGM##suffix(const char *, T **, unsigned *width, unsigned *height);          \
    CUTBoolean cutSavePGM##suffix(const char *, T *, unsigned width, unsigned height);             \
    CUTBoolean cutCompare##suffix(const T *, const T *, unsigned count);
#define __CUDALINT_EXACT_FILES(suffix, T)                                                          \
    __CUDALINT_FILES(suffix, T)                                                                    \
    CUTBoolean cutWriteFile##suffix(const char *, const T *, unsigned count __CUDALINT_QUIET);
#define __CUDALINT_REAL_FILES(suffix, T)                                                           \
    __CUDALINT_FILES(suffix, T)                                                                    \
    CUTBoolean cutWriteFile##suffix(const char *, const T *, unsigned count, T __CUDALINT_QUIET);
__CUDALINT_REAL_FILES(f, float)
__CUDALINT_REAL_FILES(d, double)
__CUDALINT_EXACT_FILES(i, int)
__CUDALINT_EXACT_FILES(ui, unsigned)
__CUDALINT_EXACT_FILES(b, char)
__CUDALINT_EXACT_FILES(ub, unsigned char)
CUTBoolean cutLoadPPMub(const char *, unsigned char **, unsigned *width, unsigned *height);
CUTBoolean cutLoadPPM4ub(const char *, unsigned char **, unsigned *width, unsigned *height);
CUTBoolean cutSavePPMub(const char *, unsigned char *, unsigned width, unsigned height);
CUTBoolean cutSavePPM4ub(const char *, unsigned char *, unsigned width, unsigned height);
CUTBoolean cutComparefe(const float *, const float *, unsigned count, float error);
CUTBoolean cutCompareL2fe(const float *, const float *, unsigned count, float error);
CUTBoolean cutComparefet(const float *, const float *, unsigned count, float error, float share);

#ifdef __cplusplus
}
#endif

#endif
