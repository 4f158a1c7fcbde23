// The language server.
#pragma once

#include "lint/engine/engine.h"

// Serves one client over standard input and output, and returns the exit status. Each check is
// `defaults` with a document's path and the open buffers. `client` is the editor's process, or 0.
int lsp_serve(const EngineRequest *defaults, int client);
