// What a CUtensorMap says. Its bytes are opaque to programs, so the model keeps its own cells
// there.
#pragma once

#include "lint/analysis/models/models.h"

typedef struct {
    Term *tensor;    // its first byte; NULL when not known
    Term *box_bytes; // NULL when not known
} TensorMap;

TensorMap tensor_map_at(Walk *walk, Term *address);
// cuTensorMapEncodeTiled; NULL for any other call.
Term *call_tensor_map(const Call *call);
