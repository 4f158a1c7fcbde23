// Compiles many small texts as if each stood at the end of a file, which is parsed only once.
#pragma once

#include "lint/front/parse/pass.h"

typedef struct Probe Probe;

Probe *probe_new(const Plan *plan, const Scan *scan);
// The parse lasts until the next call. NULL if libclang fails.
CXTranslationUnit probe_compile(Probe *probe, const char *text);
void probe_free(Probe *probe);
