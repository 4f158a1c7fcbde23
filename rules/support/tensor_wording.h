// What the rules say of a tensor, where they would speak of cudaMalloc's memory.
#pragma once

#include "lint/analysis/memory/tensor_memory.h"
#include "rules/rule.h"

// `size` is its bytes in words, or NULL.
void note_tensor(RuleContext *context, Finding *finding, const Object *object, const char *size);
// Gives a finding about a tensor the cure that is PyTorch's idiom, if there is one.
void cure_for_tensor(Finding *finding, const Object *object);
// Whether the walk's tensors are tvm-ffi's, whose calls have other names than PyTorch's.
bool uses_tvm_ffi(const RuleContext *context);
// `name` if the function has such a tensor parameter, else its first one; NULL if it has none.
const char *tensor_parameter(const IrFunction *function, const char *name);
