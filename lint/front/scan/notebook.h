// The code of a Jupyter notebook as one Python text.
#pragma once

#include "lint/base/arena.h"

#include <stdbool.h>

// Stands after each cell.
#define NOTEBOOK_CELL_END '\f'

bool notebook_is_named(const char *file);

// Each line of a code cell keeps its line in the file, if the notebook is laid out as Jupyter does
// it. NULL if the text is no notebook.
char *notebook_code(Arena *arena, const char *json);

// Which cell of the notebook, counted from 1, has that line of its `code`, and which line of the
// cell it is.
void notebook_locate(const char *code, int line, int *cell, int *line_in_cell);
