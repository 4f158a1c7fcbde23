// A run from the command line: lints, then prints, fixes or records what was found.
#pragma once

#include "lint/cli/arguments.h"

typedef enum { STATUS_CLEAN, STATUS_FINDINGS, STATUS_TROUBLE } Status;

Status cli_lint(const Options *options);

// Prints one line on standard error.
Status cli_fail(const char *format, ...) G_GNUC_PRINTF(1, 2);
