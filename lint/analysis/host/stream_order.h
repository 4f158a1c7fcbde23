// Which queued work is ordered before which, through streams, events and devices.
#pragma once

#include "lint/analysis/host/timeline.h"

// A stream. Each device has its own default ones.
typedef struct {
    Term *stream, *device;
} Queue;

// Work that the host has not waited for.
typedef struct {
    const Event *event;
    void *details;      // for the caller
    GPtrArray *queues;  // of Queue: those whose later work follows it
    GPtrArray *markers; // of Term: the events that follow it
    Term *unfinished;   // when it is queued, and the host has not waited
    bool is_staged;     // an upload whose call has returned with only its last bytes under way
} Pending;

typedef struct {
    Analysis *analysis;
    Arena *arena;
    GPtrArray *queues;  // of Queue
    GPtrArray *pending; // of Pending, oldest first
} StreamOrder;

StreamOrder stream_order_new(Analysis *analysis, Arena *arena);
// Whether a stream or an event is one that the entry point's caller names.
bool is_callers_handle(const Term *handle);
const Queue *queue_of(StreamOrder *order, const Event *event);

// Whether what enters `queue` now runs after the pending work.
//   cudaEventRecord(e, s1); cudaStreamWaitEvent(s2, e); puts the work of s1 before that of s2.
bool is_before(const Pending *pending, const Queue *queue);
// Any action in a queue: what is before it is now before the rest of the queue.
void order_act(StreamOrder *order, const Event *event);
Pending *order_enqueue(StreamOrder *order, const Event *event, void *details);
// The host waits for the event's stream.
void order_drain(StreamOrder *order, const Event *event);
// Follows an EVENT_SYNC, EVENT_RECORD or EVENT_WAIT.
void order_follow(StreamOrder *order, const Event *event);
// All work is taken to have finished.
void order_presume_finished(StreamOrder *order, Verdict presumption, Span span);
