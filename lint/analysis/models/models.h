// Models of the calls whose bodies are not walked.
#pragma once

#include "lint/analysis/eval/call.h"
#include "lint/cuda/arch.h"

extern const Library model_library;

// Each returns NULL if the call is not one of its own.
Term *call_common(const Call *call);
Term *call_allocation(const Call *call);
Term *call_runtime(const Call *call);
Term *call_transfer(const Call *call);
Term *call_launch(const Call *call);
Term *call_graph(const Call *call);
Term *call_container(const Call *call);
Term *call_optional(const Call *call);
Term *call_tuple(const Call *call);
Term *call_glm(const Call *call);
Term *call_torch(const Call *call);
Term *call_wrapper(const Call *call);
Term *call_number_class(const Call *call);
Term *call_torch_intrinsic(const Call *call);
Term *call_device(const Call *call);
Term *call_group(const Call *call);

Term *call_project_allocator(const Call *call, Space space);
Term *call_set_attribute(const Call *call);
// What the walk has set a kernel's attribute to; -1 where it has not.
Term *kernel_attribute(Walk *walk, const IrFunction *kernel, KernelAttribute attribute);
void evaluate_launch(Walk *walk, const IrExpr *expr);
// What a load from a DLTensor's shape gives; else `value`.
Term *dlpack_loaded(Walk *walk, const IrExpr *load, Term *address, Term *value);
void evaluate_asm(Walk *walk, const IrExpr *expr);

bool is_optional_type(const IrType *type);
Term *optional_has_value(Walk *walk, Term *place, const IrType *type);
void optional_set_has_value(Walk *walk, Term *place, const IrType *type, Term *has_value);

// Records that host code goes through each pointer argument.
void access_on_host(const Call *call);
// The launch that the cudaKernelNodeParams at `node` describe.
void launch_from_node(const Call *call, Term *node, const IrType *type, Term *stream);
// Forgets what the memory held that the launch may write.
void launch_forget_results(Walk *walk, const Launch *launch);
// The copy that a graph call's arguments describe, from the `first` on.
void copy_for_node(const Call *call, int first);
