// Members, context structs and globals that one function sets up and another uses.
//
// The functions that allocate into them, or multiply their sizes, are run first, unseen by the
// rules. What any other function of the project may change is then forgotten, so what is left holds
// after every store.
#pragma once

#include "lint/analysis/eval/walk.h"

typedef enum {
    STATE_NONE,
    STATE_SET_UP,
    // A later setter allocated afresh what the constructor had, so that the state `as_constructed`
    // is worth a walk of its own.
    STATE_REPLACED,
} StateFound;

// May replace arguments by what a factory returns.
StateFound set_up_lasting_state(Walk *walk, const IrFunction *root, Term **arguments,
                                bool as_constructed);
// Whether the function is given a struct into which some other function allocates with CUDA.
bool is_given_device_state(Analysis *analysis, const IrFunction *function);
