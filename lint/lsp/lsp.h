// The language server.
#pragma once

// Serves one client over standard input and output, and returns the exit status. `version` is
// cudalint's own.
int lsp_serve(const char *version);
