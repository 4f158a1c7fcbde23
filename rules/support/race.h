// The parts that every report of a race has.
#pragma once

#include "lint/analysis/schedule/schedule.h"
#include "rules/rule.h"

const GPtrArray *conflicts_at(RuleContext *context, Scope scope);
// `who` is "two blocks" or the like.
// `lack` and `cure` serve where no barrier orders the two, and nothing else was meant to.
// For a wrong index, or an atomic beside a plain access; else NULL.
const char *cure_for_any_scope(RuleContext *context, const Conflict *conflict);
Finding *report_race(RuleContext *context, const Conflict *conflict, const char *who,
                     const char *lack, const char *cure);

// scheduled_races.c
Finding *report_scheduled_race(RuleContext *context, const Conflict *conflict, const char *who,
                               const char *lack, const char *cause, const char *cure);
// " in iteration 2", or nothing outside a loop.
const char *iteration_text(RuleContext *context, int iteration);
// The launch, and the numbers that the schedule chose.
void note_schedule(RuleContext *context, Finding *finding);
// These point at the line of the checked file that leads to an instruction in a header.
void show_in_unit(RuleContext *context, Finding *finding, const CallSite *calls);
void note_in_unit(RuleContext *context, Finding *finding, Span span, const CallSite *calls,
                  const char *message);
// If the run's schedule has one.
void report_early_read(RuleContext *context);
