// What a worker does with a job. Each function answers with a dictionary, which dispatch.c reads.
#pragma once

#include "lint/engine/link/linker.h"

// Answers with the included files and the encoded units.
GVariant *task_parse(const Run *run, const Job *job);
// Answers with the findings of a parsed job, in the share that is `given` or else in its first, and
// with the shares that are left.
GVariant *task_check(const Run *run, const Job *job, Linker *linker, GVariant *given);
// Answers with the IR as text.
GVariant *task_dump(const Run *run, const Job *job);
