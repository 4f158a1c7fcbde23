// Any bytes as a client's stream: the frames in them, and what the messages do to a session.
#include <fcntl.h>
#include <stdint.h>
#include <string.h>
#include <unistd.h>

#include "lint/lsp/framing.h"
#include "lint/lsp/session.h"

static GPtrArray *take_frames(const char *data, size_t size, size_t chunk) {
    GPtrArray *bodies = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    g_autoptr(GString) input = g_string_new("");
    for (size_t at = 0; at < size; at += chunk) {
        g_string_append_len(input, data + at, (gssize)MIN(chunk, size - at));
        for (GBytes *body; (body = frame_take(input));)
            g_ptr_array_add(bodies, body);
    }
    return bodies;
}

// Each line is a message here, since few mutations would keep a frame's length right.
static void receive_lines(const char *data, size_t size) {
    g_autoptr(GPtrArray) documents = g_ptr_array_new_with_free_func((GDestroyNotify)document_free);
    Session session = {.output = open("/dev/null", O_WRONLY), .documents = documents};
    for (size_t at = 0; at < size;) {
        const char *end = memchr(data + at, '\n', size - at);
        size_t length = end ? (size_t)(end - data) - at : size - at;
        g_autoptr(GBytes) body = g_bytes_new(data + at, length);
        session_receive(&session, body);
        at += length + 1;
    }
    close(session.output);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    // How the stream is cut into reads must not matter.
    g_autoptr(GPtrArray) whole = take_frames((const char *)data, size, size);
    g_autoptr(GPtrArray) pieces = take_frames((const char *)data, size, size % 37 + 1);
    g_assert(whole->len == pieces->len);
    for (guint i = 0; i < whole->len; i++)
        g_assert(g_bytes_equal(whole->pdata[i], pieces->pdata[i]));
    receive_lines((const char *)data, size);
    return 0;
}
