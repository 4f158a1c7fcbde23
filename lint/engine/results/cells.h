// Findings in notebooks.
#pragma once

#include "lint/engine/config/run_state.h"

// Has the cells' code stand for each notebook, in excerpts, comments and baselines.
void cells_show_code(Run *run);
// Names each finding's cell. Its fix goes, since the file is JSON.
void cells_name(Run *run);
