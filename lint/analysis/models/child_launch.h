// A launch from device code, which every thread that reaches it makes with values of its own.
#pragma once

#include "lint/analysis/eval/place.h"

// Puts one thread's numbers into the launch. Returns false if no thread is found, or if the launch
// is given that thread's own memory.
bool launch_as_one_thread(Walk *walk, Launch *launch);
