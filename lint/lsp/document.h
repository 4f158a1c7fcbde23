// A file that is open in the editor.
#pragma once

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

typedef struct Check Check;

typedef struct {
    char *uri;       // as the client spells it
    char *path;      // absolute
    char *real_path; // the same with its links resolved
    GString *text;
    json_int_t version;

    bool needs_check;
    bool was_edited;     // since its last check began, so someone is waiting for the result
    Check *check;        // the one that is running, or NULL
    json_t *results;     // see diagnostics.h; NULL unless they are for this text
    char *configuration; // the state of its settings and compile databases at the last check
} Document;

Document *document_new(const char *uri);
void document_free(Document *document);

// Applies one TextDocumentContentChangeEvent, or the TextDocumentItem that opens the document.
void document_change(Document *document, const json_t *change);

bool document_is_file(const Document *document, const char *file);
