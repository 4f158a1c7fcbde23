#include "lint/engine/results/bare_code.h"

#include <string.h>

// Of a generated statement that is longer, a part will do.
enum { MAX_REACH = 400 };

typedef struct {
    guint offset; // in the text
    bool is_last; // of a statement or a directive
} Origin;

struct BareCode {
    GString *bytes;
    GArray *origins; // of Origin, one for each byte
};

typedef struct {
    BareCode *code;
    const char *start, *at, *end;
    bool is_in_directive;
} Reader;

static bool is_at(const Reader *reader, const char *word) {
    return (size_t)(reader->end - reader->at) >= strlen(word) &&
           memcmp(reader->at, word, strlen(word)) == 0;
}

static bool is_line_end(char c) {
    return c == '\n' || c == '\r';
}

static bool is_in_word(char c) {
    return g_ascii_isalnum(c) || c == '_';
}

static void take_character(Reader *reader) {
    gunichar character = g_utf8_get_char_validated(reader->at, reader->end - reader->at);
    bool is_valid = g_unichar_validate(character);
    g_string_append_unichar(reader->code->bytes, is_valid ? character : 0xfffd);
    Origin origin = {(guint)(reader->at - reader->start), false};
    while (reader->code->origins->len < reader->code->bytes->len)
        g_array_append_val(reader->code->origins, origin);
    reader->at = is_valid ? g_utf8_next_char(reader->at) : reader->at + 1;
}

static void end_statement(const Reader *reader) {
    GArray *origins = reader->code->origins;
    if (origins->len > 0)
        g_array_index(origins, Origin, origins->len - 1).is_last = true;
}

// A quote that its line does not close is a character like any other.
static void take_string(Reader *reader) {
    const char *close = reader->at + 1;
    while (close < reader->end && *close != '"' && !is_line_end(*close))
        close += *close == '\\' ? 2 : 1;
    const char *last = close < reader->end && *close == '"' ? close : reader->at;
    while (reader->at <= last)
        take_character(reader);
}

// Returns false if the reader stands at code.
static bool skip_layout(Reader *reader) {
    if (is_at(reader, "//")) {
        while (reader->at < reader->end && !is_line_end(*reader->at))
            reader->at++;
    } else if (is_at(reader, "/*")) {
        const char *close = memmem(reader->at + 2, (size_t)(reader->end - reader->at - 2), "*/", 2);
        reader->at = close ? close + 2 : reader->end;
    } else if (is_at(reader, "\\\r\n") || is_at(reader, BYTE_ORDER_MARK)) {
        reader->at += 3;
    } else if (is_at(reader, "\\\n")) {
        reader->at += 2;
    } else if (g_ascii_isspace(*reader->at)) {
        if (is_line_end(*reader->at++) && reader->is_in_directive) {
            end_statement(reader);
            reader->is_in_directive = false;
        }
    } else {
        return false;
    }
    return true;
}

static void take_code(Reader *reader, bool keeps_numbers) {
    char c = *reader->at;
    if (c == '#' && !reader->is_in_directive) {
        end_statement(reader);
        reader->is_in_directive = true;
    }
    if (c == '"')
        take_string(reader);
    else if (!keeps_numbers && g_ascii_isdigit(c) &&
             (reader->at == reader->start || !is_in_word(reader->at[-1])))
        while (reader->at < reader->end &&
               (is_in_word(*reader->at) || *reader->at == '.' || *reader->at == '\''))
            reader->at++;
    else
        take_character(reader);
    if (c == ';' || c == '{' || c == '}')
        end_statement(reader);
}

BareCode *bare_code_new(Text text, bool keeps_numbers) {
    BareCode *code = g_new(BareCode, 1);
    *code = (BareCode){g_string_new(""), g_array_new(false, false, sizeof(Origin))};
    const char *start = text.bytes ? text.bytes : "";
    for (Reader reader = {code, start, start, start + text.length, false}; reader.at < reader.end;)
        if (!skip_layout(&reader))
            take_code(&reader, keeps_numbers);
    return code;
}

void bare_code_free(BareCode *code) {
    g_string_free(code->bytes, true);
    g_array_unref(code->origins);
    g_free(code);
}

// The first byte that comes from the offset or after it.
static size_t index_of(const BareCode *code, size_t offset) {
    size_t low = 0, high = code->origins->len;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (g_array_index(code->origins, Origin, middle).offset < offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool is_boundary(const BareCode *code, size_t index, size_t distance) {
    return index == 0 || index == code->bytes->len ||
           g_array_index(code->origins, Origin, index - 1).is_last ||
           (distance >= MAX_REACH && (code->bytes->str[index] & 0xc0) != 0x80);
}

char *bare_code_statement(const BareCode *code, size_t offset) {
    size_t index = index_of(code, offset), from = index, to = MIN(index + 1, code->bytes->len);
    while (!is_boundary(code, from, index - from))
        from--;
    while (!is_boundary(code, to, to - index))
        to++;
    return g_strndup(code->bytes->str + from, to - from);
}

bool bare_code_has_at(const BareCode *code, const char *piece, size_t offset) {
    size_t index = index_of(code, offset), length = strlen(piece);
    size_t from = index + 1 - MIN(index + 1, length), to = MIN(index + length, code->bytes->len);
    return length == 0 || (from < to && memmem(code->bytes->str + from, to - from, piece, length));
}

bool bare_code_has(const BareCode *code, const char *piece) {
    return memmem(code->bytes->str, code->bytes->len, piece, strlen(piece));
}
