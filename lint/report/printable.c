#include "lint/report/printable.h"

#include <string.h>

#include "lint/report/report.h"

// Format characters include those that reverse the direction of text.
static bool is_invisible(gunichar character) {
    GUnicodeType type = g_unichar_type(character);
    return type == G_UNICODE_CONTROL || type == G_UNICODE_FORMAT ||
           type == G_UNICODE_LINE_SEPARATOR || type == G_UNICODE_PARAGRAPH_SEPARATOR;
}

static bool ends_with(const GString *out, const char *suffix) {
    size_t length = strlen(suffix);
    return out->len >= length && strcmp(out->str + out->len - length, suffix) == 0;
}

static bool is_alone_on_its_line(const GString *out, const char *last) {
    while ((last = g_utf8_find_prev_char(out->str, last)) && *last != '\n')
        if (!g_unichar_isspace(g_utf8_get_char(last)))
            return false;
    return true;
}

// Runners obey "::" at the start of a line, and "##[" or "##vso[" anywhere in it.
static bool would_open_command(const GString *out, gunichar next) {
    if (next == '[')
        return ends_with(out, "##") || ends_with(out, "##vso");
    return next == ':' && ends_with(out, ":") && is_alone_on_its_line(out, out->str + out->len - 1);
}

static void append_escaped(GString *out, Text text, bool keep_tabs) {
    for (size_t at = 0; at < text.length;) {
        const char *start = text.bytes + at;
        gunichar character = g_utf8_get_char_validated(start, (gssize)(text.length - at));
        if (!g_unichar_validate(character)) {
            g_string_append_printf(out, "\\x%02x", (unsigned char)*start);
            at++;
            continue;
        }
        if ((is_invisible(character) && !(keep_tabs && character == '\t')) ||
            would_open_command(out, character))
            g_string_append_printf(out, character < 0x80 ? "\\x%02x" : "\\u%04x", character);
        else
            g_string_append_unichar(out, character);
        at += (size_t)(g_utf8_next_char(start) - start);
    }
}

void append_printable(GString *out, const char *text) {
    append_escaped(out, (Text){text, strlen(text)}, false);
}

void append_printable_source(GString *out, Text text) {
    append_escaped(out, text, true);
}

char *report_printable(const char *text) {
    GString *out = g_string_new("");
    append_printable(out, text);
    return g_string_free(out, false);
}

json_t *json_text(const char *text) {
    if (!text)
        return json_null();
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return json_string(valid);
}
