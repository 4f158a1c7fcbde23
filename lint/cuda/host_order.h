// What each host call waits for, and the document that says so.
#pragma once

#include "lint/cuda/calls.h"

// From the least that a copy or a fill may wait for to the most.
typedef enum {
    TRANSFER_QUEUED, // returns at once
    TRANSFER_STAGED, // waits for its stream and takes the source, but the write may be under way
    TRANSFER_DONE,   // returns when it and its stream have finished
} TransferWait;

// `from` is SPACE_UNKNOWN for a fill. Otherwise each side is host, pinned, managed or device.
TransferWait transfer_wait(bool is_async, Space from, Space to);

// What a call that has no model does to the order of work. Most do none of these.
typedef enum {
    ORDER_QUEUES = 1 << 0,  // puts work into the stream that it is given, else perhaps the default
    ORDER_WAITS = 1 << 1,   // may wait for any work
    ORDER_SELECTS = 1 << 2, // may change the current device
    ORDER_OPENS_PEERS = 1 << 3,
    ORDER_EDITS_GRAPH = 1 << 4,
} OrderEffect;

unsigned call_order(const char *name);

// A library that takes host or device pointers alike, and uses them at once, whatever is queued.
typedef struct {
    const char *name;
    int read, written; // arguments; -1 for none
} StreamBlindCall;

// NULL for any other function.
const StreamBlindCall *stream_blind_call(const char *name);
// Whether the name is reserved for a library that orders no work on the GPU.
bool is_stream_blind_library(const char *name);
