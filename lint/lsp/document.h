// A file that is open in the editor.
#pragma once

#include <stdbool.h>

#include "lint/lsp/last_whole.h"

typedef struct Check Check;

typedef struct {
    char *uri;       // as the client spells it
    char *path;      // absolute
    char *real_path; // the same with its links resolved
    GString *text;
    json_int_t version;

    bool needs_check;
    bool was_edited;  // since its last check began, so someone is waiting for the result
    bool was_dropped; // a check was stopped, and none has finished since
    Check *check;     // the one that is running, or NULL
    json_t *results;  // see diagnostics.h; NULL unless they are for this text
    LastWhole last_whole;

    // At the last check:
    char *configuration;    // the state of its settings and compile databases
    GPtrArray *watched;     // the paths on disk that its results rest on
    GPtrArray *open_inputs; // the paths of the open documents that they rest on
    char *disk_state;       // of those; NULL if they changed meanwhile
} Document;

Document *document_new(const char *uri);
void document_free(Document *document);

// Applies one TextDocumentContentChangeEvent, or the TextDocumentItem that opens the document.
void document_change(Document *document, const json_t *change);

bool document_is_file(const Document *document, const char *file);
