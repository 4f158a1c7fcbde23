// The protocol: what each of the client's messages does to the open documents, and the replies.
#pragma once

#include "lint/lsp/document.h"

typedef struct {
    int output;           // the descriptor that leads to the client
    GPtrArray *documents; // of Document
    bool is_initialized, is_shut_down, has_ended;
} Session;

void session_receive(Session *session, GBytes *body);

// Takes over `results`, which are for that text and version, and shows them to the client.
void session_publish(Session *session, Document *document, json_t *results, const char *text,
                     json_int_t version);
