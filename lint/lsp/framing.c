#include "lint/lsp/framing.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define LENGTH_FIELD "Content-Length:"
#define FIELD_SIZE (sizeof LENGTH_FIELD - 1)

typedef enum { HEADER_WHOLE, HEADER_PARTIAL, HEADER_BAD } HeaderState;

static bool is_length_field(const GString *input, size_t at) {
    return g_ascii_strncasecmp(input->str + at, LENGTH_FIELD, FIELD_SIZE) == 0;
}

// Reads the header whose Content-Length stands at `start`.
static HeaderState read_header(const GString *input, size_t start, size_t *body, size_t *length) {
    size_t limit = MIN(input->len, start + FRAME_HEADER_LIMIT);
    for (size_t at = start + FIELD_SIZE; at < limit; at++) {
        if (is_length_field(input, at))
            return HEADER_BAD;
        if (input->str[at] != '\n' || input->str[at - (input->str[at - 1] == '\r' ? 2 : 1)] != '\n')
            continue;
        const char *value = input->str + start + FIELD_SIZE;
        g_autofree char *number = g_strstrip(g_strndup(value, strcspn(value, "\n")));
        guint64 parsed = 0;
        if (!g_ascii_string_to_unsigned(number, 10, 0, FRAME_BODY_LIMIT, &parsed, NULL))
            return HEADER_BAD;
        *body = at + 1;
        *length = parsed;
        return HEADER_WHOLE;
    }
    return limit - start < FRAME_HEADER_LIMIT ? HEADER_PARTIAL : HEADER_BAD;
}

GBytes *frame_take(GString *input) {
    size_t start = 0;
    for (; start + FIELD_SIZE <= input->len; start++) {
        size_t body = 0;
        size_t length = 0;
        HeaderState state =
            is_length_field(input, start) ? read_header(input, start, &body, &length) : HEADER_BAD;
        if (state == HEADER_BAD)
            continue;
        if (state == HEADER_PARTIAL || body + length > input->len)
            break;
        GBytes *bytes = g_bytes_new(input->str + body, length);
        g_string_erase(input, 0, (gssize)(body + length));
        return bytes;
    }
    g_string_erase(input, 0, (gssize)start);
    return NULL;
}

json_t *frame_parse(GBytes *body, json_error_t *problem) {
    size_t length = 0;
    const char *bytes = g_bytes_get_data(body, &length);
    // Editors pass on the stray bytes of a Latin-1 comment.
    g_autofree char *text = g_utf8_make_valid(bytes ? bytes : "", (gssize)length);
    return json_loads(text, JSON_ALLOW_NUL | JSON_DECODE_ANY, problem);
}

bool frame_write(int descriptor, json_t *message) {
    g_autofree char *body = json_dumps(message, JSON_COMPACT);
    json_decref(message);
    g_autofree char *frame = g_strdup_printf(LENGTH_FIELD " %zu\r\n\r\n%s", strlen(body), body);
    for (size_t at = 0, length = strlen(frame); at < length;) {
        ssize_t written = write(descriptor, frame + at, length - at);
        if (written < 0 && errno != EINTR)
            return false;
        at += (size_t)MAX(written, 0);
    }
    return true;
}
