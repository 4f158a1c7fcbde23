// A call whose body is not walked, as the models see it.
#pragma once

#include "lint/analysis/eval/place.h"

typedef struct {
    Walk *walk;
    const IrExpr *expr;
    const IrFunction *function;
    const CallModel *model;
    Term **arguments;
    IrExpr *const *sources; // the expression for each argument
    int count;
    Term *destination; // for a struct result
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
// The same, through any reference or `this`.
const IrType *argument_type(const Call *call, int index);
// What a pointer argument points to as the source has it, before any cast; NULL for void.
const IrType *argument_pointee(const Call *call, int index);
// The last component of the function's name.
const char *method_name(const Call *call);
// CUDA's headers rename calls with macros: this gives "cuCtxCreate" for cuCtxCreate_v4.
const char *name_as_written(const Call *call);
// A struct or a reference stands for what it holds, and not for where it is.
Term *argument_value(const Call *call, int index);
// Records that the call reads a `type` where a pointer or a reference argument points.
void record_argument_read(const Call *call, int index, const IrType *type);
// Makes the result unknown, but a function of the arguments on the device.
Term *unknown_result(const Call *call, unsigned traits);
// An unknown that may differ in every thread of the launch.
Term *value_of_thread(Walk *walk, unsigned traits);

// The address of a struct's member, by name; the struct's own if there is none.
Term *member_address(Walk *walk, Term *structure, const IrType **type, const char *name);
Term *member_value(Walk *walk, Term *structure, const IrType *type, const char *name);

// invoke.c
// Walks the function within its budget; NULL, having done nothing, if that is spent.
Term *call_body(const Call *call);

// heap_objects.c
Object *allocate(Walk *walk, Space space, Term *size, const char *origin, Span span);
void name_allocation(Walk *walk, Term *pointer, const IrExpr *place, const IrType *type);
Event *release(Walk *walk, Term *pointer, const IrExpr *source, Space family, const char *call,
               Span span);

// getters.c
// The result of an unseen host call, if it is one that gives the same while its objects are
// unchanged; else NULL.
Term *getter_result(const Call *call);
// After the same call: if it only asks its object for something, what it made unknown is no change.
void keep_getter_results(const Call *call);

// unseen_code.c
Term *call_unseen(const Call *call);
// The call does something in the stream that it is given, or else in the default one.
void record_action(const Call *call);
// Hands what `value` points to to code that is out of sight, and forgets what it held.
void havoc_reachable(Walk *walk, Term *value, bool is_read_only, bool may_call_cuda, Span span);

// The one way from the evaluator to the models.
typedef struct Library {
    // Each of the two returns NULL if it has no model of the call.
    Term *(*call_with_role)(const Call *call); // a function that the settings describe
    Term *(*call)(const Call *call);
    void (*launch)(Walk *walk, const IrExpr *expr);
    void (*assembly)(Walk *walk, const IrExpr *expr);
    // Sees each load of a host walk that has tensors, and may give another value.
    Term *(*loaded)(Walk *walk, const IrExpr *load, Term *address, Term *value);
} Library;

// pure_calls.c
// Walks the body, unless an earlier call with the same numbers has given the result.
Term *call_in_kernel(const Call *call);

// private_work.c
// Passes over a device function that can touch only the thread's own variables. Returns NULL,
// having done nothing, for any other.
Term *skip_private_work(const Call *call);
