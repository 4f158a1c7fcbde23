// Instantiates templates that the file leaves without an instance, by text at its end.
#pragma once

#include "lint/front/lower/lower.h"
#include "lint/front/parse/pass.h"

// Reads the file again with those of the account's trials that compile, changes the plan to match
// and adds an IrTrial for each to `made`. NULL if none does.
Pass *trial_pass(Account *account, const Pass *pass, Plan *plan, GArray *made);
