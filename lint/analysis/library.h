// Models of the calls whose bodies are not walked.
#pragma once

#include "lint/analysis/place.h"

typedef struct {
    Walk *walk;
    const IrExpr *expr;
    const IrFunction *function;
    const CallModel *model;
    Term **arguments;
    IrExpr *const *sources; // the expression for each argument
    int count;
    Term *destination; // for a record result
    bool is_discarded;
} Call;

// An argument that a damaged or older declaration lacks is zero.
static inline Term *argument(const Call *call, int index) {
    return index < call->count ? call->arguments[index] : call->walk->terms->zero;
}
static inline const IrExpr *argument_source(const Call *call, int index) {
    return index < call->count ? call->sources[index] : NULL;
}
const IrType *parameter_type(const Call *call, int index);
// What a pointer argument points to as the source has it, before any cast; NULL for void.
const IrType *argument_pointee(const Call *call, int index);
// The last component of the function's name.
const char *method_name(const Call *call);
// Makes the result unknown, but a function of the arguments on the device.
Term *unknown_result(const Call *call, unsigned traits);
// An unknown that may differ in every thread of the launch.
Term *value_of_thread(Walk *walk, unsigned traits);

// Each returns NULL if the call is not one of its own.
Term *call_common(const Call *call);
Term *call_runtime(const Call *call);
Term *call_transfer(const Call *call);
Term *call_launch(const Call *call);
Term *call_container(const Call *call);
Term *call_device(const Call *call);
Term *call_group(const Call *call);
Term *call_unseen(const Call *call);

// Records that host code goes through each pointer argument.
void access_on_host(const Call *call);

// allocation.c
Object *allocate(Walk *walk, Space space, Term *size, const char *origin, Span span);
void name_allocation(Walk *walk, Term *pointer, const IrExpr *place, const IrType *type);
void release(Walk *walk, Term *pointer, const IrExpr *source, Space family, const char *call,
             Span span);
Term *call_allocation(const Call *call);
Term *call_project_allocator(const Call *call, Space space);

// Hands what `value` points to to code that is out of sight, and forgets what it held.
void surrender(Walk *walk, Term *value, bool is_read_only, bool may_call_cuda, Span span);
// The address of a record's member, by name; the record's own if there is none.
Term *member_address(Walk *walk, Term *record, const IrType **type, const char *name);
Term *member_value(Walk *walk, Term *record, const IrType *type, const char *name);

void evaluate_launch(Walk *walk, const IrExpr *expr);
void evaluate_asm(Walk *walk, const IrExpr *expr);
