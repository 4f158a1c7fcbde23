// What the algorithms of Thrust and the device-wide ones of CUB do with their arguments.
#pragma once

#include <stdbool.h>

// The role of an argument. A range has as many items as the call works on, unless it says
// otherwise.
typedef enum {
    RANGE_READ = 'r',
    RANGE_WRITTEN = 'w',
    RANGE_UPDATED = 'u',
    RANGE_VISITED = 'x',      // the functor may read it, write it or neither
    RANGE_READ_SOME = 'g',    // of a length that the data decides
    RANGE_WRITTEN_SOME = 'o', // likewise
    RANGE_ONE_RESULT = '1',
    RANGE_END = 'e', // of the range before it
    ITEM_COUNT = 'n',
    FUNCTOR_OF_ITEMS = 'f', // is given an item of each input, and its result goes to the output
    FUNCTOR_OF_LAST = 'p',  // is given an item of the last input
    FUNCTOR_OF_INDEX = 'i',
    ANY_VALUE = '-',
} ArgumentRole;

// How an output may overlap an input.
typedef enum { OVERLAP_NEVER, OVERLAP_IN_PLACE, OVERLAP_ANY } Overlap;

// How much temporary storage CUB asks for, from the least to the most.
typedef enum { SCRATCH_NONE, SCRATCH_BLOCKS, SCRATCH_TILES, SCRATCH_KEYS, SCRATCH_PAIRS } Scratch;

typedef struct {
    const char *name; // may hold *
    // An ArgumentRole for each argument after Thrust's policy, or CUB's storage and its size. Any
    // further ones are values.
    const char *roles;
    Overlap overlap;
    Scratch scratch;
} Algorithm;

// The overloads of `name` in turn, from NULL to NULL.
const Algorithm *algorithm_next(const char *name, const Algorithm *previous);
// Whether the name is of a library that works on the device for the host.
bool is_device_library_name(const char *name);
