// Streams, events and memory of one device that are used while another is current.
#pragma once

#include "lint/analysis/host/timeline.h"

typedef enum {
    FOREIGN_STREAM, // a launch goes to a stream of another device
    FOREIGN_EVENT,  // an event is recorded in a stream of another device
    FOREIGN_MEMORY, // a kernel uses memory that its device cannot reach
    EARLY_HANDLE,   // a stream or event is made and kept, and only then is a device selected
    NO_SELECTION,   // an entry point launches without the choice of device that its siblings make
    UNSELECTED_USE, // memory is allocated or used on the caller's device, and used on the selected
                    // one
} ForeignKind;

typedef struct {
    ForeignKind kind;
    const Event *event;
    const Event *selection; // the last choice of a device before it, or for EARLY_HANDLE after it
    const Term *handle;
    const Object *object;
    int64_t own_device, used_device; // an example of two that differ
    const IrExpr *siblings_selection;
} ForeignUse;

// The first ForeignUse of each stream, event and launch. The caller frees the array.
//   cudaSetDevice(0); cudaStreamCreate(&s); cudaSetDevice(1); k<<<1, 1, 0, s>>>();
GArray *find_foreign_uses(Analysis *analysis, const HostWalk *walk);
