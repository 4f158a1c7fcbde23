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

// After a name: parameters, perhaps qualifiers, then a body or a constructor's initializers.
static bool is_at_definition(Scanner scanner) {
    if (!next_token(&scanner) || scanner.token[0] != '(')
        return false;
    for (int depth = 1; depth > 0;) {
        if (!next_token(&scanner) || scanner.token[0] == ';')
            return false;
        depth += (scanner.token[0] == '(') - (scanner.token[0] == ')');
    }
    while (next_token(&scanner))
        if (!is_word_character(scanner.token[0]))
            return scanner.token[0] == '{' || scanner.token[0] == ':';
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
        if (strcmp(scanner.token, "main") == 0 && is_at_definition(scanner))
            return true;
    return false;
}

bool scan_shares_name(GBytes *text, GHashTable *used, GHashTable *defined) {
    for (Scanner scanner = scanner_new(text); next_token(&scanner);)
        if (is_word_character(scanner.token[0]) &&
            (g_hash_table_contains(used, scanner.token) ||
             (g_hash_table_contains(defined, scanner.token) && is_at_definition(scanner))))
            return true;
    return false;
}
