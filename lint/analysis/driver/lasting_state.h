// Members, context structs and globals that one function sets up and another uses.
//
// The functions that allocate into them are run first, unseen by the rules. What any other function
// of the project may change is then forgotten, so what is left holds after every store.
#pragma once

#include "lint/analysis/eval/walk.h"

// May replace arguments by what a factory returns.
void set_up_lasting_state(Walk *walk, const IrFunction *root, Term **arguments);
