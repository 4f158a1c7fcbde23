// What a kernel's own atomics say about its indices.
#pragma once

#include "lint/analysis/memory/analysis.h"

// Whether `write` is a plain update at an index that an atomic beside it treats as contended, and
// `other` is the access that it contends with.
//   atomicAdd(&sum[key], x); count[key]++;
bool is_contended_like_sibling(Terms *terms, const KernelRun *run, const Access *write,
                               const Access *other);
