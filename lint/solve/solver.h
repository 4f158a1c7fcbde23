// Answers whether conditions can hold together: yes with values, no, or unknown.
#pragma once

#include "lint/solve/linear.h"
#include "lint/solve/model.h"

typedef struct {
    Terms *terms;
    GHashTable *answers, *solutions; // by condition, and for linear_solve
    int64_t steps;                   // spent on algebra so far

    int z3_calls_left; // Z3 takes a thousand times as long as algebra
} Solver;

// What a new solver starts with. Its user may grant more.
enum { SOLVER_Z3_CALLS = 3 };

Solver *solver_new(Terms *terms);

// Put the most telling conditions first. `model` may be NULL.
Answer solver_check(Solver *solver, Term *const *conditions, int count, Model *model);
#define SOLVE(solver, model, ...)                                                                  \
    solver_check((solver), (Term *[]){__VA_ARGS__}, (int)G_N_ELEMENTS(((Term *[]){__VA_ARGS__})),  \
                 (model))

// As above, but goes on to Z3 where algebra fails. For questions whose answer would be a witness.
Answer solver_check_hard(Solver *solver, Term *const *conditions, int count, Model *model);
#define SOLVE_HARD(solver, model, ...)                                                             \
    solver_check_hard((solver), (Term *[]){__VA_ARGS__},                                           \
                      (int)G_N_ELEMENTS(((Term *[]){__VA_ARGS__})), (model))

// Raises `*most` to the most that `objective` is where `condition` holds. False if that is unknown.
bool solver_raise(Solver *solver, Term *condition, Term *objective, int64_t *most);
// Moves `model`, which satisfies `condition`, to where `objective` is as low as can be found.
void solver_minimize(Solver *solver, Term *condition, Term *objective, Model *model);
