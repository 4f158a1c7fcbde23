// Whether a kernel's limits may have been lifted by code that a walk did not pass through.
#pragma once

#include "lint/analysis/memory/analysis.h"
#include "lint/cuda/arch.h"

//   void init() { cudaFuncSetAttribute(k, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes); }
bool may_opt_in_elsewhere(Analysis *analysis, const IrFunction *kernel, KernelAttribute attribute);
