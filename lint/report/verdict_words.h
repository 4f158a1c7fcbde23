// The words for verdicts that the listing, the closing line and the editor share.
#pragma once

#include "lint/engine/config/run_coverage.h"

const char *question_name(Question question);
// "3 proved, 1 presumed, 0 unknown, 0 faulty"
void append_verdict_counts(GString *out, const int counts[VERDICT_KIND_COUNT], bool with_zeros);
// "presumed [callers-buffer]: memory from unseen code ...", or just "proved".
void append_verdict(GString *out, Verdict verdict);
