// A walk that leaves a Trace. It has one block's index as a number, gives shared variables numbers
// for addresses, and unrolls loops.
#pragma once

#include "lint/analysis/eval/induction.h"
#include "lint/analysis/eval/place.h"
#include "lint/analysis/memory/trace.h"

// Adds the step under the present path condition, and returns it. Outside such a walk, and while
// nothing is recorded, returns NULL.
Step *trace_step(Walk *walk, Step step);
// The value that a step gives. `step` may be NULL.
Term *trace_result(Walk *walk, Step *step, const IrType *type);
Place trace_place(Walk *walk, Term *address);
// `step` is a read, a write or an atomic that lacks only its place.
Step *trace_access(Walk *walk, Step step, Term *address, const IrExpr *source);
void trace_plain_access(Walk *walk, AccessKind kind, Term *address, int64_t size, Term *value,
                        const IrExpr *at);
// The value of a load from memory that other threads may have written; NULL for any other.
Term *trace_load(Walk *walk, Term *address, const IrType *type);
Term *trace_shared_address(Walk *walk, Object *object);
// The same place in the block of that rank.
Term *trace_address_in_block(Walk *walk, Term *address, Term *rank);
// Goes back to step `first` where `condition` holds.
void trace_retry(Walk *walk, guint first, Term *condition, Span span);

// trace_loops.c
typedef struct {
    const IrStmt *stmt;  // a LOOP, or the LABEL of a loop made of gotos
    IrStmt *const *rest; // the statements after that label
    int count;
} Loop;

void trace_loop(Walk *walk, const Loop *loop);

// accumulators.c
void accumulator_start(Walk *walk, Term *address, const Step *start);
void accumulators_commit(Trace *trace);
// `spared` is the number of groups that may still run.
void accumulators_await(Trace *trace, const Term *spared);
bool accumulators_are_busy(const Trace *trace);
// Of any scalar, which may be one that a wgmma is still writing.
void accumulator_read(Walk *walk, Term *address, Span span);

// rolled_loops.c
void roll_loop(Walk *walk, const Loop *loop);

// loop_iterations.c. Runs the loop from the head of an iteration, and with `walk->quiet` records
// nothing.
void run_loop(Walk *walk, const Loop *loop);
// Runs quiet iterations until every cell that the loop changes has a placeholder.
void study_loop(Walk *walk, const Loop *loop, LoopStudy *study);
// The two halves of an iteration. Each leaves the ways out as jumps. The first returns its test,
// and the second whether it has a way out.
Term *loop_test(Walk *walk, const Loop *loop);
bool loop_body(Walk *walk, const Loop *loop);

// trace_choices.c
// Gives numbers to the unknowns that `stops` has and `entry` lacks, so that `goes_on` may hold and
// `stops` cannot. Returns whether it did.
bool choose_trip_count(Terms *terms, TraceSetting *setting, Term *entry, Term *goes_on,
                       Term *stops);
// Gives numbers to the unknowns that are left in guards, so that most steps are taken.
void choose_branches(Solver *solver, TraceSetting *setting, const GPtrArray *traces);

static inline Term *with_choices(const TraceSetting *setting, Term *term) {
    return term && setting->chosen ? substitute(setting->chosen, term) : term;
}
