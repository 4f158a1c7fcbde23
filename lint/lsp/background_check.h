// One check of one document, in a process of its own. That makes stale work cheap to drop, and
// keeps the crashes and the memory of a check out of the server.
#pragma once

#include "lint/engine/engine.h"
#include "lint/lsp/document.h"

struct Check {
    pid_t process;
    int descriptor;
    GString *received;
    char *text; // the document's, as was its version when the check began
    json_int_t version;
    gint64 started; // in real time
};

// NULL, with errno set, if no process could be started.
Check *check_start(const EngineRequest *defaults, const Document *document,
                   const GPtrArray *documents);
// Stops the check if it is still running.
void check_free(Check *check);

// Call it when the descriptor is readable. Returns the results once they are whole, else NULL.
// Those of a preview are followed by others.
json_t *check_read(Check *check);
