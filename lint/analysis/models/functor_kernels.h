// Checks a functor that unseen code runs on the device, as a kernel with one thread for each item.
#pragma once

#include "lint/analysis/models/iterators.h"

enum { MOST_FUNCTOR_INPUTS = 4 };

typedef struct {
    int argument; // the functor
    Term *count;  // NULL when unknown
    // What the functor is given, in order. Any that is missing or not followed gives unknown items.
    Iterator inputs[MOST_FUNCTOR_INPUTS];
    const char *names[MOST_FUNCTOR_INPUTS + 1];
    Iterator output;
    Term *stream;
} Application;

// Returns false if the argument is no functor whose code is in sight.
bool launch_functor(const Call *call, const Application *application);
// For a call whose body is not in sight: checks each device lambda that it is given.
void launch_device_lambdas(const Call *call);
// launch_calls.c. Launches `count` blocks of one thread.
void launch_for_items(Walk *walk, const IrFunction *kernel, Term *count, Term **arguments,
                      Term *stream, const IrExpr *site);
