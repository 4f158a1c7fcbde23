// Notes the loops in which threads stride over a range, and what may spoil their later iterations.
#pragma once

#include "lint/analysis/eval/induction.h"

// NULL if the studied loop is no such loop, or nothing is being recorded.
StrideLoop *stride_loop_enter(Walk *walk, const IrStmt *loop, LoopStudy *study);
void stride_loop_note_return(Walk *walk, const IrStmt *statement);
void stride_loop_leave(const Walk *walk, StrideLoop *loop);
