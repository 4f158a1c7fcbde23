// A header that is missing because a git submodule was never checked out.
#pragma once

#include "lint/base/finding.h"

// Gives such findings the command as their cure. It reads .gitmodules, and runs nothing.
void submodules_explain(Findings *findings);
