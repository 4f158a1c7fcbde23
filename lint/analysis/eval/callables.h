// Functions and lambdas that are handed to code whose body is not walked.
#pragma once

#include "lint/analysis/eval/call.h"

// Runs the callables among a library call's arguments as often as the library may, and keeps those
// of the host, which it may run later.
void run_callable_arguments(const Call *call);
// Forgets what the callables that were kept may change.
void run_kept_callables(Walk *walk, Span span);
// Calls `function` with values for its parameters. `closure` is its object, if it is a method.
Term *call_callable(Walk *walk, const IrFunction *function, Term *closure, const Call *source,
                    int first);
// The function that an argument stands for, and a lasting copy of its object; NULL if it is none.
const IrFunction *callable_argument(const Call *call, int index, Term **closure);
