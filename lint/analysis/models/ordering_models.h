// The operations that order a kernel's accesses, which calls and PTX instructions share.
#pragma once

#include "lint/analysis/eval/synchronisation.h"
#include "lint/analysis/models/models.h"

typedef struct {
    SyncEffect effect;
    AtomicOperation operation;
    Domain domain;
    MemoryOrder memory_order;
    Term *address;
    int64_t size;
    Term *operand; // what is added, or what a comparison expects
    Term *desired; // what a comparison stores
    bool is_discarded;
    const IrExpr *at; // its first operand names the memory
} Atomic;

typedef struct {
    Term *to, *from, *bytes;
    Term *bytes_read; // the rest is filled with zeros
    int64_t alignment;
    bool lands_for_block;
    Term *leader; // of a group's copy: when this is the thread that stands for the group; else NULL
    const IrExpr *to_source, *from_source; // may be NULL
    Span span;
} AsyncCopy;

// atomics.c. Returns the old value.
Term *perform_atomic(Walk *walk, const Atomic *atomic, const IrType *type);
Term *call_atomic(const Call *call, const SyncModel *model);
// The scope that an argument's type has as a template argument, if any.
Scope scope_of_argument(const Call *call, int index, Scope otherwise);
void perform_fence(Walk *walk, Domain domain, Span span);
Term *call_fence(const Call *call, const SyncModel *model);

// warp_collectives.c. The arguments are the mask or the group, the value, and a lane or a distance.
Term *exchange_values(const Call *call, const SyncModel *model, Barrier meeting);
// NULL for other calls.
Term *call_maskless_shuffle(const Call *call);
Term *call_bit_count(const Call *call);
Term *call_warp(const Call *call, const SyncModel *model);

// async_copies.c
void start_copy(Walk *walk, const AsyncCopy *copy);
// Its arguments start at `first`: to, from and a size; or to, a count, from and a count.
void call_copy(const Call *call, int first, bool lands_for_block);
Term *call_pipeline(const Call *call, const SyncModel *model);
// The bytes of a bulk copy, for the questions that need no schedule. `source` may be NULL.
void record_scheduled_range(Walk *walk, AccessKind kind, Term *address, Term *bytes,
                            int64_t alignment, const IrExpr *source, Span span);

// block_pipelines.c
void trace_block_pipeline(const Call *call);

// calls_as_ptx.c
Term *call_as_ptx(const Call *call);

// thread_groups.c. When the thread is the first of the group that the call is given.
Term *leads_group(const Call *call);

// device_calls.c
Term *call_ordering(const Call *call);
void meet_in_block(Walk *walk, const char *name, Span span);
// `step` is at a barrier of the block, whose `count` is NULL for all threads. Returns the step.
Step *meet_at_barrier(Walk *walk, Step step);
// An arrival or a wait that has no model.
void meet_in_halves(Walk *walk, Scope scope);
// One that a schedule matches with its other half.
void order_by_schedule(Walk *walk, Scope scope);
// The memory is touched at a time that only a schedule can tell.
void leave_to_schedule(Walk *walk, Term *address, Span span);
// An expression for an access that `source` gives the address of. It lives as long as the run.
const IrExpr *access_through(Walk *walk, const IrExpr *source, const IrType *type, Span span);
// An integer address that is no longer a known pointer may be into any that was converted.
void write_anywhere_if_lost(Walk *walk, Term *address, Span span);
// An address in a state space is as good as the generic one for finding its object.
Term *convert_address(Walk *walk, Term *address);
// An access that needs its address to be a multiple of its size, whatever the pointer's type.
void record_untyped_access(Walk *walk, AccessKind kind, Term *address, int64_t size, Term *value,
                           const IrExpr *at);

// matrix_calls.c
Term *call_matrix(const Call *call);
