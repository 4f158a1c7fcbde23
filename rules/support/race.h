// The parts that every report of a race has.
#pragma once

#include "lint/analysis/kernel/race_search.h"
#include "rules/rule.h"

const GPtrArray *conflicts_at(RuleContext *context, Scope scope);
// `who` is "two blocks" or the like.
// `lack` and `cure` serve where no barrier orders the two, and nothing else was meant to.
Finding *report_race(RuleContext *context, const Conflict *conflict, const char *who,
                     const char *lack, const char *cure);
