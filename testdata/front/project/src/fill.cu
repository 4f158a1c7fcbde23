#include <sizes.h>

#include "fill.cuh"

static_assert(sizeof GREETING == 4, "the quoted value is whole");
