#include "lint/engine/inputs/text_scan.h"

#include <string.h>

typedef struct {
    const char *at, *end;
    char token[256]; // a word, cut to fit, or one other character
} Scanner;

static Scanner scanner_new(GBytes *text) {
    gsize size;
    const char *start = g_bytes_get_data(text, &size);
    return (Scanner){.at = start, .end = size ? start + size : start};
}

static bool is_word_character(char c) {
    return g_ascii_isalnum(c) || c == '_';
}

static void skip_past(Scanner *scanner, const char *closer) {
    const char *found = memmem(scanner->at, scanner->end - scanner->at, closer, strlen(closer));
    scanner->at = found ? found + strlen(closer) : scanner->end;
}

// A stray quote, as in a digit separator, costs at most the rest of its line.
static void skip_literal(Scanner *scanner, char quote) {
    while (scanner->at < scanner->end) {
        char c = *scanner->at++;
        if (c == quote || c == '\n')
            return;
        if (c == '\\' && scanner->at < scanner->end)
            scanner->at++;
    }
}

static bool next_token(Scanner *scanner) {
    while (scanner->at < scanner->end) {
        char c = *scanner->at++;
        bool may_comment = c == '/' && scanner->at < scanner->end;
        if (may_comment && (*scanner->at == '/' || *scanner->at == '*')) {
            skip_past(scanner, *scanner->at++ == '/' ? "\n" : "*/");
        } else if (c == '"' || c == '\'') {
            skip_literal(scanner, c);
        } else if (!g_ascii_isspace(c)) {
            size_t length = 0;
            scanner->token[length++] = c;
            for (; is_word_character(c) && scanner->at < scanner->end &&
                   is_word_character(*scanner->at);
                 scanner->at++)
                if (length + 1 < sizeof scanner->token)
                    scanner->token[length++] = *scanner->at;
            scanner->token[length] = '\0';
            return true;
        }
    }
    return false;
}

// After a name: parameters, perhaps qualifiers, then a body or a constructor's initializers. In a
// `?:`, a colon starts none.
static bool is_at_definition(Scanner scanner, bool is_in_choice) {
    // Else calls nested without end would each be read to the end.
    enum { LONGEST_HEAD = 8192 };
    scanner.end = scanner.at + MIN(scanner.end - scanner.at, LONGEST_HEAD);
    if (!next_token(&scanner) || scanner.token[0] != '(')
        return false;
    for (int depth = 1; depth > 0;) {
        if (!next_token(&scanner) || scanner.token[0] == ';')
            return false;
        depth += (scanner.token[0] == '(') - (scanner.token[0] == ')');
    }
    while (next_token(&scanner))
        if (!is_word_character(scanner.token[0]))
            return scanner.token[0] == '{' || (scanner.token[0] == ':' && !is_in_choice);
    return false;
}

bool scan_mentions_cuda(GBytes *text) {
    static const char *const words[] = {"__global__",  "__device__", "__constant__",
                                        "__managed__", "thrust",     NULL};
    for (Scanner scanner = scanner_new(text); next_token(&scanner);) {
        const char *token = scanner.token;
        if ((g_str_has_prefix(token, "cuda") && g_ascii_isupper(token[strlen("cuda")])) ||
            g_str_has_prefix(token, "cuMem") || g_strv_contains(words, token))
            return true;
        if (token[0] == '<' && scanner.end - scanner.at >= 2 && memcmp(scanner.at, "<<", 2) == 0)
            return true;
    }
    return false;
}

bool scan_defines_main(GBytes *text) {
    for (Scanner scanner = scanner_new(text); next_token(&scanner);)
        if (strcmp(scanner.token, "main") == 0 && is_at_definition(scanner, false))
            return true;
    return false;
}

guint32 scan_name_code(NameUse use, const char *name) {
    return g_str_hash(name) * NAME_USE_COUNT + use;
}

static void add_code(GHashTable *codes, NameUse use, const char *name) {
    g_hash_table_add(codes, GUINT_TO_POINTER(scan_name_code(use, name)));
}

// After the word `include`.
static void add_included_name(GHashTable *codes, Scanner scanner) {
    while (scanner.at < scanner.end && (*scanner.at == ' ' || *scanner.at == '\t'))
        scanner.at++;
    if (scanner.at == scanner.end || (*scanner.at != '"' && *scanner.at != '<'))
        return;
    const char *start = ++scanner.at;
    for (; scanner.at < scanner.end && !strchr("\">\n", *scanner.at); scanner.at++)
        if (*scanner.at == '/' || *scanner.at == '\\')
            start = scanner.at + 1;
    g_autofree char *name = g_ascii_strdown(start, scanner.at - start);
    add_code(codes, NAME_INCLUDED, name);
}

static bool is_before(const Scanner *scanner, const char *characters) {
    const char *at = scanner->at;
    while (at < scanner->end && g_ascii_isspace(*at))
        at++;
    return at < scanner->end && *at && strchr(characters, *at);
}

int scan_compare_codes(const void *a, const void *b) {
    guint32 first = *(const guint32 *)a, second = *(const guint32 *)b;
    return (first > second) - (first < second);
}

static GArray *sorted_codes(GHashTable *codes) {
    GArray *sorted = g_array_new(false, false, sizeof(guint32));
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, codes);
    for (void *key; g_hash_table_iter_next(&iterator, &key, NULL);)
        g_array_append_vals(sorted, &(guint32){GPOINTER_TO_UINT(key)}, 1);
    g_array_sort(sorted, scan_compare_codes);
    return sorted;
}

GArray *scan_name_codes(GBytes *text) {
    static const char *const keywords[] = {"if",     "for",       "while",    "switch", "catch",
                                           "sizeof", "constexpr", "operator", NULL};
    g_autoptr(GHashTable) codes = g_hash_table_new(NULL, NULL);
    int depth = 0; // of braces, less those of namespaces
    bool is_extern = false, opens_namespace = false, is_in_choice = false;
    for (Scanner scanner = scanner_new(text); next_token(&scanner);) {
        const char *token = scanner.token;
        if (strchr(";{}", token[0])) {
            depth += token[0] == '{' && !opens_namespace;
            depth -= token[0] == '}' && depth > 0;
            is_extern = opens_namespace = is_in_choice = false;
        }
        is_in_choice |= token[0] == '?';
        opens_namespace &= token[0] != '(' && token[0] != '=';
        if (!is_word_character(token[0]) || g_ascii_isdigit(token[0]))
            continue;
        add_code(codes, NAME_MENTIONED, token);
        if (is_before(&scanner, "(/") && is_at_definition(scanner, is_in_choice) &&
            !g_strv_contains(keywords, token))
            add_code(codes, NAME_FUNCTION, token);
        if (depth == 0 && !is_extern && is_before(&scanner, ";=[,"))
            add_code(codes, NAME_VARIABLE, token);
        if (strcmp(token, "include") == 0)
            add_included_name(codes, scanner);
        is_extern |= strcmp(token, "extern") == 0;
        opens_namespace |= is_extern || strcmp(token, "namespace") == 0;
    }
    if (scan_mentions_cuda(text))
        add_code(codes, NAME_MENTIONED, SCAN_ANY_CUDA);
    return sorted_codes(codes);
}
