// Tells the instances of a kernel template apart by the statements that are live in them.
#pragma once

#include "lint/analysis/memory/analysis.h"

enum { SHAPE_WORDS = 32 };

typedef struct {
    uint64_t statements[SHAPE_WORDS]; // a bit for each, by a hash of its place
    int64_t threads;                  // in a block; 0 if that is not known
} InstanceShape;

const InstanceShape *instance_shape(Analysis *analysis, const Launch *launch);
int shape_distance(const InstanceShape *shape, const InstanceShape *other);
