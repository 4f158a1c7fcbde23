// What the threads of a kernel do: accesses, barriers and tests.
#pragma once

#include "lint/analysis/memory/ordering.h"
#include "lint/base/coverage.h"

typedef enum {
    ACCESS_READ,
    ACCESS_WRITE,
    ACCESS_ATOMIC,
    ACCESS_ESCAPE, // handed to code that is out of sight, which may write any of it
} AccessKind;

// One access of a kernel, for any thread and any iteration of the loops around it.
typedef struct {
    AccessKind kind;
    Object *object;
    Term *offset;
    int64_t size;
    Term *guard;              // when it happens
    Term *presumed;           // the iterations of unbounded loops that a witness may use
    Term *chosen;             // when the pointer points to this object; part of the guard
    Term *leaves_part;        // when it is outside its row or member array; NULL for never
    Term *value;              // what a write stores
    Term *phase[SCOPE_COUNT]; // how many barriers of each reach the thread has passed
    Ordering ordering;
    bool is_volatile;
    bool is_in_library;     // a vendored one made it, and `span` is the user's call
    bool ignores_old_value; // an atomic exchange
    int order;
    Verdict by_schedule;   // what it gets for races where barriers alone do not decide
    const IrExpr *address; // what gave the address, whose type says how it is aligned; may be NULL
    int64_t alignment;     // what the instruction needs, where no type says it; else 0
    const char *name;
    Span span;
    const CallSite *calls;
    Verdict verdicts[QUESTION_COUNT]; // each is worsened by the questions about the access
} Access;

static inline void access_settle(const Access *access, Question question, Verdict verdict) {
    ((Access *)access)->verdicts[question] = verdict_worse(access->verdicts[question], verdict);
}
