// Wraps the toolkit's header, or the built-in one.
#include <cudalint/runtime.h>

#include_next <cuda_runtime.h>

#define __CUDALINT_AFTER_RUNTIME
#include <cudalint/runtime.h>
