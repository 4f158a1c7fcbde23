// The evaluator that host and device code share. It runs both arms of a branch and merges them, so
// one walk covers every path, and in a kernel every thread.
#pragma once

#include "lint/analysis/memory/contents.h"

typedef struct {
    MemoryNode *memory;
    Term *path; // false where no run gets
} State;

enum { JUMP_RETURN = -1, JUMP_BREAK = -2, JUMP_CONTINUE = -3, JUMP_FALL_OUT = -4 };

// A path that waits at a label, or at one of the places above, to be merged.
typedef struct {
    int target;
    State state;
    Term *value;
} Jump;

typedef struct Frame {
    const IrFunction *function;
    Term **places; // the address of each local, once it is used
    GArray *jumps;
    guint first_jump; // earlier ones belong outside the loop being walked
    bool is_recursive;
    StrideLoop *stride_loop; // the innermost loop, if it is one
    Term *path_at_loop, *path_at_entry;
    const CallSite *calls;
    struct Frame *outer;
} Frame;

typedef struct {
    Analysis *analysis;
    Terms *terms;
    Store store;
    State state;
    Frame *frame;
    int depth;
    GHashTable *studies; // each loop's statement, to the variables that it was last found to change
    GHashTable *costly;  // of IrFunction
    int quiet;           // while a loop is studied, nothing is recorded
    int64_t steps, step_limit;
    unsigned counted_terms; // the id of the first term that a trace has not paid for
    unsigned ended_paths;   // by exit, throw or a failed assertion
    Verdict ground;         // see approximation.h, also for the next
    GPtrArray *approximations;
    GHashTable *unset_values; // see unset_values.h

    // On the host.
    HostWalk *host;
    bool starts_at_main; // so globals hold their initial values
    bool is_relaxed;     // calls may fail, handlers may run, and a loop may be in any iteration
    bool is_setting_up;  // lasting state, which takes one level of `quiet`
    bool has_called_unseen;
    const IrVariable *initialised; // the global or static whose initialiser this walks; else NULL
    GPtrArray *callables;          // those that libraries may keep; NULL for none
    unsigned varying_launches;     // that depend on the iteration of a loop under study

    Object *runtime;               // see runtime_state.h
    GHashTable *framework_streams; // by device
    struct Tensors *tensors;       // see models/torch.h
    GHashTable *shape_uses;        // what earlier walks of the same root have learned of them
    unsigned cuda_calls;
    GPtrArray *getter_results;  // since a loop's body last began or ended; see getters.c
    GHashTable *size_units;     // a product, to the sizeof among its factors
    GHashTable *scaled;         // terms that were computed from the size of a type
    GPtrArray *quietly_written; // of Object
    bool has_quietly_synchronised;
    const IrExpr *discarded; // the expression whose value is being dropped

    // On the device.
    KernelRun *run;
    struct Trace *trace; // NULL unless the walk is for a schedule; see tracing.h
    int order;
    Term *presumed;
    GHashTable *versions;     // Object that the kernel has written, to what it holds since
    GHashTable *subscripts;   // a subscript of a row or a member array, to when it is outside that
    GHashTable *pure_results; // see pure_calls.c
    int64_t widest_tile;
    const char *unchecked; // why some of the kernel could not be followed
    Span unchecked_span;
} Walk;

void walk_init(Walk *walk, Analysis *analysis, Arena *arena, int64_t step_limit);

static inline bool walk_is_exhausted(const Walk *walk) {
    return walk->steps > walk->step_limit;
}
static inline bool walk_is_long(const Walk *walk) {
    enum { LONG_WALK_STEPS = 200000 };
    return walk->steps > LONG_WALK_STEPS;
}
static inline bool walk_is_dead(const Walk *walk) {
    return term_is_false(walk->state.path) || walk_is_exhausted(walk);
}
static inline bool walk_is_recording(const Walk *walk) {
    return !walk->quiet && !walk_is_dead(walk);
}

// branches.c
State state_save(Walk *walk);
void state_assume(Walk *walk, Term *condition);
// A constant if the path settles the condition, else the condition.
Term *state_decide(const Walk *walk, Term *condition);
// Resolves the choices at the top of a value that the path settles.
Term *state_refine(const Walk *walk, Term *value);
bool state_implies_nonnegative(const Walk *walk, Term *value);
// Merges `other` into the walk, and returns the condition that tells the walk's own paths from it.
Term *state_join(Walk *walk, State other);
void state_end_path(Walk *walk);
void state_jump(Walk *walk, int target, Term *value);
// Merges the jumps to `target` from `first` on; returns their value merged with `value`.
Term *state_land(Walk *walk, int target, guint first, Term *value);

// evaluate.c, scalar_operators.c, execute.c, loop_iterations.c
Term *evaluate(Walk *walk, const IrExpr *expr);
Term *apply_operator(Walk *walk, const IrExpr *expr, const IrType *type, Term *a, Term *b);
Term *convert(Walk *walk, Term *value, const IrType *from, const IrType *to);
Term *evaluate_cast(Walk *walk, const IrExpr *cast);
Term *truth_of(Walk *walk, Term *value, const IrType *type);
void execute(Walk *walk, const IrStmt *stmt);
void execute_list(Walk *walk, IrStmt *const *list, int count);
void execute_loop(Walk *walk, const IrStmt *loop);
// Runs the statements after a label that a later goto jumps back to.
void execute_goto_loop(Walk *walk, const IrStmt *label, IrStmt *const *rest, int count);

// variable_objects.c
Term *variable_address(Walk *walk, const IrVariable *variable);
void variable_declare(Walk *walk, const IrVariable *variable);
void variable_retire(Walk *walk, int slot);
void forget_external_globals(Walk *walk);
bool is_constructed_before_main(const IrVariable *variable);
// Other roots may run at any time, when variables no longer hold what they started with.
void forget_initial_values(Analysis *analysis);
// An argument from a caller that is out of sight.
Term *parameter_value(Walk *walk, const IrVariable *parameter, unsigned traits);
// A temporary that a modelled call needs.
Object *scratch_object(Walk *walk, const IrExpr *site, const IrType *type);

// invoke.c
Term *call_function(Walk *walk, const IrFunction *function, Term **arguments, int count,
                    Term *destination, Span span);
Term *evaluate_call(Walk *walk, const IrExpr *expr);
