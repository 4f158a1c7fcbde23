// Bounds the stack, the memory and the time of a process that works on one file.
#pragma once

enum { DEFAULT_TIME_LIMIT = 60, DEFAULT_MEMORY_LIMIT = 3072 };

typedef struct {
    int seconds; // of processor time
    int mebibytes;
} Limits;

// Puts this process under the limits for good, and runs `work` on a large stack. Past a limit the
// process ends.
void limits_run(Limits limits, void (*work)(void *context), void *context);

// Within that work, runs a part on a small stack. clang's time grows with the square of the
// nesting, so it is better stopped early.
void limits_run_shallow(void (*work)(void *context), void *context);

// Why a process under these limits ended with this wait status. The caller frees it.
char *limits_explain(Limits limits, int wait_status);
