// The iterators that Thrust and CUB are given. One that is followed holds its position first.
#pragma once

#include "lint/analysis/models/models.h"

// Where Thrust takes an iterator's items to be.
typedef enum { SYSTEM_ANY, SYSTEM_HOST, SYSTEM_DEVICE, SYSTEM_UNKNOWN } System;

typedef struct {
    const IrType *item; // NULL for one that is not followed
    Term *position;     // an address, or the count of a counting iterator
    bool counts;
    System system;
} Iterator;

bool is_iterator(const IrType *type);
Iterator iterator_argument(const Call *call, int index);
// The number of items from one to the other; NULL if either is not followed.
Term *iterator_distance(Terms *terms, Iterator first, Iterator last);
