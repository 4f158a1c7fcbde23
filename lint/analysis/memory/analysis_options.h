// What the user and the run tell the analysis.
#pragma once

#include "lint/ir/ir.h"

#include <stdio.h>

// What the project's settings say that one of its own functions does. An allocator gives its
// memory as the result or through its first pointer to a pointer.
typedef enum {
    ROLE_NONE,
    ROLE_DEVICE_ALLOCATOR,
    ROLE_MANAGED_ALLOCATOR,
    ROLE_PINNED_ALLOCATOR,
    ROLE_HOST_ALLOCATOR,
    ROLE_BARRIER,
} FunctionRole;

// A file with many heavy kernels is checked in shares, which can run side by side. How it is shared
// out depends on its steps alone, and not on the machine.
typedef struct {
    // Each kernel as "file:line". NULL in the first share, which takes as many as it has time for.
    const char *const *kernels;
    GPtrArray *deferred; // the first share adds the others, interned
    int kernel_count;    // that were checked
    int64_t kernel_work, host_work;
} Share;

static inline bool share_is_full(const Share *share) {
    enum { WORK_FOR_SHARE = 2000000 };
    // Each further share walks the host code again.
    return share->kernel_work > MAX(WORK_FOR_SHARE, share->host_work);
}

typedef struct {
    const int *targets; // ascending: 75 means sm_75. At least one
    int target_count;
    bool per_thread_default_stream;
    int64_t grid[3], block[3]; // for kernels with no launch in sight; zeros when not given
    int budget; // multiplies the work that the instances of one kernel may take; at least 1
    Share *share;
    // The files for whose sake alone the unit is checked, as a set; or NULL. Only the launches that
    // lead there are walked, and with `focuses_roots` only such host code.
    GHashTable *focus;
    bool focuses_roots;
    FILE *dump; // where each walk is printed; NULL for nowhere

    // Each callback may be NULL, and is given `context`.
    void *context;
    FunctionRole (*role_of)(void *context, const char *function_name);
    // The definition that another file of the run gives to a name that `from` only declares.
    const IrFunction *(*find_function)(void *context, const IrUnit *from, const char *identity);
    const IrVariable *(*find_global)(void *context, const IrUnit *from, const char *identity);
    // Each adds other files' units to the list: those that call a function which this file defines,
    // and those that may change the struct or the global with this holder_key.
    // The first is false if some caller was not read, and the second if they are too many to read.
    bool (*find_callers)(void *context, const char *identity, GPtrArray *units);
    bool (*find_changers)(void *context, const char *key, GPtrArray *units);
    // Whether a file that was not read may change that global, or that member; "" stands for any.
    bool (*is_changed_unseen)(void *context, const char *key, const char *name);
} AnalysisOptions;
