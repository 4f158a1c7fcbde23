// Cuts the client's byte stream into messages, and frames the server's.
#pragma once

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

enum { FRAME_HEADER_LIMIT = 4096, FRAME_BODY_LIMIT = 256 << 20 };

// Removes the next whole message from `input` and returns its body, or NULL if more bytes are
// needed. Whatever is no frame is dropped, up to the next Content-Length.
GBytes *frame_take(GString *input);

// NULL, and the reason, if the body is not JSON.
json_t *frame_parse(GBytes *body, json_error_t *problem);

// Takes over `message`. False if the other end has gone.
bool frame_write(int descriptor, json_t *message);
