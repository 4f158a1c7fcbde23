// Finds what a loop's variables hold in any iteration, and how many iterations there are.
#pragma once

#include "lint/analysis/eval/walk.h"

typedef enum {
    FORM_UNKNOWN,
    FORM_LINEAR,   // moves by `step` each iteration
    FORM_DOUBLING, // on the host, from a positive number
    FORM_PERIODIC, // repeats after `period` iterations
    FORM_DERIVED,  // is set from variables that have a form
} Form;

enum { LONGEST_PERIOD = 4 };

// A cell that an iteration changes; or with no type, the background of the object.
typedef struct {
    Object *object;
    int64_t offset;
    const IrType *type;
    Term *initial;
    Term *base; // what stays of a pointer that only moves; else zero
    Term *placeholder;
    Term *next; // after one iteration, in terms of the placeholders
    Form form;
    Term *step;
    int period;
    Term *cycle[LONGEST_PERIOD + 1];
    const Symbol *guess;
} Induction;

typedef struct {
    Walk *walk;
    State entry;
    unsigned first_term;  // terms from this number on were made while the loop was studied
    GArray *variables;    // of Induction
    Term *test;           // the loop's own condition, in terms of the placeholders
    Term *goes_on;        // all that must hold for an iteration to lead to another
    Term *count;          // of the iterations that lead to another, once it is summarised
    Term *some_iteration; // stands for each in turn, in what a guess depends on
    bool leaves_early;    // by break, return or goto
    bool ends_paths;      // by exit, throw or a trap
    bool calls_cuda;
    bool varies_launches;
} LoopStudy;

// What the conditions for going on say about the number of iterations.
typedef struct {
    Term *count; // the iterations that lead to another, at most; NULL if nothing bounds them
    bool is_exact;
    Term *reached;     // given the loop's own test, when iteration `counter` is reached
    bool is_irregular; // some condition may fail in one iteration and hold in a later one
    bool may_wrap;     // a variable that is tested leaves its type's range, and the loop goes on
} TripCount;

// Starts from the variables that an earlier study of the same loop found, which saves an iteration.
void induction_recall(LoopStudy *study, const GArray *earlier);
// Adds the cells in which `after` differs from `before`. Returns whether any was new.
bool induction_add_changes(LoopStudy *study, State before, State after);
void induction_install_placeholders(LoopStudy *study);
// Reads each variable's next value from `after`, and finds its form.
void induction_solve(LoopStudy *study, State after);
// Puts the walk at the head of iteration `counter`.
void induction_install(LoopStudy *study, Term *counter);
TripCount induction_trip_count(LoopStudy *study, Term *counter);
// The iterations until the loop surely ends, found by stepping it; or -1 if that takes over
// `limit`.
int induction_simulate(LoopStudy *study, int limit);
// Whether the variable has no form, though it is made only of numbers that could be known.
bool induction_is_lost(const Induction *variable);
