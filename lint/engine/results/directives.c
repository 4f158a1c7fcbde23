#include "lint/engine/results/directives.h"

#include <string.h>

typedef struct {
    Arena *arena;
    Text text;
    GPtrArray *directives;
    bool line_has_code;
    int preprocessor_line_count;
    int if_depth;
    int guard_depth; // 1 while inside the include guard
} Scanner;

static const struct {
    const char *opening;
    DirectiveScope scope;
    bool is_nolint;
} spellings[] = {
    {"ignore[", SCOPE_LINE, false},
    {"ignore-next-line[", SCOPE_NEXT_LINE, false},
    {"ignore-file[", SCOPE_FILE, false},
    {"NOLINT(", SCOPE_LINE, true},
    {"NOLINTNEXTLINE(", SCOPE_NEXT_LINE, true},
    {"NOLINTBEGIN(", SCOPE_BEGIN, true},
    {"NOLINTEND(", SCOPE_END, true},
};

enum { RAW_DELIMITER_LIMIT = 16 };

static char byte_at(const Scanner *scanner, size_t at) {
    if (at >= scanner->text.length)
        return '\0';
    return scanner->text.bytes[at];
}

static bool looking_at(const Scanner *scanner, size_t at, const char *word) {
    size_t length = strlen(word);
    return at + length <= scanner->text.length &&
           memcmp(scanner->text.bytes + at, word, length) == 0;
}

static bool is_line_end(char byte) {
    return byte == '\n' || byte == '\r';
}

static bool is_word_byte(char byte) {
    return g_ascii_isalnum(byte) || byte == '_';
}

static size_t skip_blanks(const Scanner *scanner, size_t at) {
    while (byte_at(scanner, at) == ' ' || byte_at(scanner, at) == '\t')
        at++;
    return at;
}

// Steps over one byte, or over a backslash and the byte or line end that it escapes.
static size_t skip_escaped(const Scanner *scanner, size_t at) {
    if (byte_at(scanner, at) != '\\')
        return at + 1;
    return at + (looking_at(scanner, at + 1, "\r\n") ? 3 : 2);
}

static size_t skip_past(const Scanner *scanner, size_t at, const char *closing) {
    while (at < scanner->text.length && !looking_at(scanner, at, closing))
        at++;
    return MIN(at + strlen(closing), scanner->text.length);
}

static void add(Scanner *scanner, Directive directive) {
    g_ptr_array_add(scanner->directives, arena_copy(scanner->arena, &directive, sizeof directive));
}

// Reads `a, b]`, and moves `at` to where it stopped. Adds nothing unless the list is well formed.
static bool scan_rules(Scanner *scanner, size_t *at, Directive directive) {
    guint first = scanner->directives->len;
    char closing = directive.is_nolint ? ')' : ']';
    for (char after = ','; after == ','; (*at)++) {
        directive.start = directive.end = skip_blanks(scanner, *at);
        while (directive.end < directive.comment_end &&
               !strchr(" \t\r\n,()[]", byte_at(scanner, directive.end)))
            directive.end++;
        *at = skip_blanks(scanner, directive.end);
        after = byte_at(scanner, *at);
        if (directive.end == directive.start || *at >= directive.comment_end)
            break;
        char *rule = arena_alloc(scanner->arena, directive.end - directive.start + 1);
        directive.rule =
            memcpy(rule, scanner->text.bytes + directive.start, directive.end - directive.start);
        add(scanner, directive);
        if (after == closing)
            return true;
    }
    g_ptr_array_set_size(scanner->directives, (int)first);
    return false;
}

static bool scan_directive(Scanner *scanner, size_t *at, Directive directive) {
    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++) {
        if (spellings[i].is_nolint != directive.is_nolint ||
            !looking_at(scanner, *at, spellings[i].opening))
            continue;
        *at += strlen(spellings[i].opening);
        directive.scope = spellings[i].scope;
        return scan_rules(scanner, at, directive);
    }
    return false;
}

static void scan_comment(Scanner *scanner, size_t start, size_t end) {
    size_t next = skip_blanks(scanner, end);
    bool ends_line = next >= scanner->text.length || is_line_end(byte_at(scanner, next));
    Directive directive = {.is_conditional = scanner->if_depth > scanner->guard_depth,
                           .is_alone = !scanner->line_has_code && ends_line,
                           .comment_end = end};
    for (size_t at = start + 2; at < end; at++) {
        if (is_word_byte(byte_at(scanner, at - 1)))
            continue;
        directive.is_nolint = looking_at(scanner, at, "NOLINT");
        if (directive.is_nolint) {
            scan_directive(scanner, &at, directive);
        } else if (looking_at(scanner, at, "cudalint:")) {
            size_t word = skip_blanks(scanner, at + strlen("cudalint:"));
            // Prose may speak of cudalint too.
            if (!looking_at(scanner, word, "ignore") && !looking_at(scanner, word, "disable"))
                continue;
            Directive malformed = directive;
            malformed.scope = SCOPE_MALFORMED;
            malformed.start = at;
            malformed.end = word;
            while (is_word_byte(byte_at(scanner, malformed.end)))
                malformed.end++;
            at = word;
            if (!scan_directive(scanner, &at, directive))
                add(scanner, malformed);
        }
    }
}

static size_t line_comment_end(const Scanner *scanner, size_t at) {
    while (at < scanner->text.length && !is_line_end(byte_at(scanner, at)))
        at = is_line_end(byte_at(scanner, at + 1)) ? skip_escaped(scanner, at) : at + 1;
    return MIN(at, scanner->text.length);
}

static size_t skip_literal(const Scanner *scanner, size_t at) {
    char quote = byte_at(scanner, at++);
    while (at < scanner->text.length && byte_at(scanner, at) != quote &&
           !is_line_end(byte_at(scanner, at)))
        at = skip_escaped(scanner, at);
    return byte_at(scanner, at) == quote ? at + 1 : at;
}

static size_t skip_raw_string(const Scanner *scanner, size_t quote) {
    for (int length = 0; length <= RAW_DELIMITER_LIMIT; length++) {
        size_t at = quote + 1 + (size_t)length;
        if (byte_at(scanner, at) != '(')
            continue;
        g_autofree char *closing =
            g_strdup_printf(")%.*s\"", length, scanner->text.bytes + quote + 1);
        return skip_past(scanner, at, closing);
    }
    return quote;
}

// An identifier, a number with its digit separators, or a raw string.
static size_t skip_word(const Scanner *scanner, size_t start) {
    bool is_number = g_ascii_isdigit(byte_at(scanner, start));
    size_t at = start;
    while (is_word_byte(byte_at(scanner, at)) || (is_number && byte_at(scanner, at) == '\''))
        at++;
    static const char *const raw_openings[] = {"R\"", "LR\"", "uR\"", "UR\"", "u8R\""};
    for (size_t i = 0; i < G_N_ELEMENTS(raw_openings); i++)
        if (looking_at(scanner, start, raw_openings[i]))
            return skip_raw_string(scanner, at);
    return at;
}

static void follow_conditionals(Scanner *scanner, size_t hash) {
    size_t word = skip_blanks(scanner, hash + 1);
    if (looking_at(scanner, word, "pragma"))
        return;
    // An include guard is an #ifndef and a #define before all else.
    int index = scanner->preprocessor_line_count++;
    if (index == 1 && scanner->if_depth == 1 && looking_at(scanner, word, "define"))
        scanner->guard_depth = 1;
    if (index == 0 && !looking_at(scanner, word, "ifndef"))
        scanner->preprocessor_line_count++;
    if (looking_at(scanner, word, "if"))
        scanner->if_depth++;
    if (looking_at(scanner, word, "endif") && scanner->if_depth > 0)
        scanner->if_depth--;
    if (scanner->if_depth == 0)
        scanner->guard_depth = 0;
}

static size_t scan_token(Scanner *scanner, size_t at) {
    char byte = byte_at(scanner, at);
    if (looking_at(scanner, at, "//") || looking_at(scanner, at, "/*")) {
        size_t end = byte_at(scanner, at + 1) == '/' ? line_comment_end(scanner, at)
                                                     : skip_past(scanner, at + 2, "*/");
        scan_comment(scanner, at, end);
        return end;
    }
    if (is_line_end(byte))
        scanner->line_has_code = false;
    if (g_ascii_isspace(byte))
        return at + 1;
    if (byte == '#' && !scanner->line_has_code)
        follow_conditionals(scanner, at);
    scanner->line_has_code = true;
    if (byte == '"' || byte == '\'')
        return skip_literal(scanner, at);
    return is_word_byte(byte) ? skip_word(scanner, at) : at + 1;
}

GPtrArray *directives_scan(Arena *arena, Text text) {
    Scanner scanner = {.arena = arena, .text = text, .directives = arena_list(arena)};
    size_t at = looking_at(&scanner, 0, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0;
    while (at < text.length)
        at = scan_token(&scanner, at);
    return scanner.directives;
}
