// int threads = 512; // and no function of the project changes it
#pragma once

#include "lint/analysis/eval/walk.h"

// Gives such a global its first value, if that is a positive number. Zero is what a variable holds
// until code out of sight sets it.
void restore_default(Walk *walk, const IrVariable *global);
