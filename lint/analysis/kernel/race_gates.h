// What an access waits for: a flag that was polled, a lock that was taken, a ticket that was won.
#pragma once

#include "lint/analysis/memory/analysis.h"

typedef struct {
    const Access *observation; // the atomic or the volatile read whose value lets the access happen
    Term *covers;              // the threads that it holds back
    bool is_lock;              // a claim that the thread gives up later
    bool is_election;          // one thread gets the value, and keeps what it has won
    bool admits_block;         // one thread observes, and a barrier passes that on
} Gate;

typedef struct Gates Gates;

// NULL if no test or loop of the kernel depends on what other threads signal.
Gates *gates_new(Analysis *analysis, const KernelRun *run);
// Of Gate.
const GPtrArray *gates_before(Gates *gates, const Access *access);
// Of Access: the writes that some gate may observe, in order.
const GPtrArray *gates_signals(const Gates *gates);
// Whether the access is there to see another thread's write whenever that comes.
bool gates_listen_with(const Gates *gates, const Access *access);

bool accesses_may_touch(Terms *terms, const Access *a, const Access *b);
// The innermost summarised loop that holds both orders; NULL for none.
const Pass *common_pass(const KernelRun *run, int a, int b);
bool pass_has_barrier(const KernelRun *run, const Pass *pass, Scope scope);
// Which threads have a part in a step with this guard: those that take it, or with `is_joint`,
// all of the blocks in which some do.
Term *threads_taking(Terms *terms, Term *guard, bool is_joint);
