// Notes in the source tree what libclang asked of the disk, and the scan and the layers did not.
#pragma once

#include "lint/front/parse/pass.h"

// `started` is the real time before the parse.
void unscanned_reads_note(const Pass *pass, const Search *search, gint64 started);
