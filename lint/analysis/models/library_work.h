// Gathers what one call of a CUDA library does, and records it as events.
#pragma once

#include "lint/analysis/memory/library_call.h"
#include "lint/analysis/models/models.h"

typedef struct {
    const Call *call;
    LibraryCall *needs;
    GArray *regions;
} Work;

// The memory that an argument stands for.
typedef struct {
    Term *address;
    int argument;
    Term *bytes; // from the first that is touched to the last; NULL when unknown
    int64_t alignment;
    bool reads, writes;
    bool has_gaps;
} Array;

// Each returns NULL if the call is not one of its own.
Term *call_iterator(const Call *call);
Term *call_algorithm(const Call *call);
Term *call_math(const Call *call);

Work work_begin(const Call *call);
void work_on_device(Work *work, Array array);
void work_require(Work *work, Term *is_broken, const char *fault, const char *help);
// Queues the work where `condition` holds. Without `is_async`, the call waits for its stream.
void work_submit(Work *work, Term *stream, bool is_async, Term *condition);

// The call goes through the array on the host.
void work_on_host(const Call *call, Array array);
// It copies `from` to `to`, across the bus. A `stream` of NULL makes it wait.
void work_transfer(const Call *call, Array to, Array from, Direction direction, Term *stream);

// transfers.c. The event alone; a fill has no `from_address`.
void record_transfer(const Call *call, const Transfer *transfer, Term *stream);

// "`name`", or the argument's number.
const char *argument_text(const Call *call, int index);
