// When the code itself shows that an index from the data repeats.
#pragma once

#include "lint/analysis/memory/analysis.h"

// Whether `write` stores back what `read` has just loaded from the same place.
bool is_plain_update(const Access *write, const Access *read);

// atomicAdd(&sum[key], x); count[key]++;
// Whether `write` is a plain update at an index that an atomic beside it treats as contended, and
// `other` is the access that it contends with.
bool is_contended_like_sibling(Terms *terms, const KernelRun *run, const Access *write,
                               const Access *other);

// bins[(int)(x[i] / width)]++, or bins[bytes[i]]++ for more than 256 bytes.
// If items must be expected to share a key, maps the loads behind the key to values that all
// threads share; else NULL. The caller frees it.
Substitution *equal_keys(Analysis *analysis, const KernelRun *run, const Access *update);
