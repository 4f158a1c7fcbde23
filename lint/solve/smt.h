// Hands the conditions that algebra cannot settle to Z3.
#pragma once

#include "lint/solve/linear.h"
#include "lint/solve/model.h"

// On yes, `model` is filled from the terms' arena. Work is bounded in steps, not seconds.
Answer smt_solve(Terms *terms, Term *condition, Model *model);
