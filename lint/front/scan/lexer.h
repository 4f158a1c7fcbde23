// Rough tokens of C++ text that ends with a NUL: words, literals, `<<<` and single characters.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <string.h>

typedef struct {
    const char *at;
    int line;
} Lexer;

typedef struct {
    const char *text;
    size_t size; // 0 at the end
} Token;

// Each says whether there was one to skip. A splice is a backslash that ends a line.
bool lexer_skip_splice(Lexer *lexer);
bool lexer_skip_comment(Lexer *lexer);
// Skips those and white space, and says whether a new logical line began.
bool lexer_skip_blanks(Lexer *lexer);

// The token that starts here.
Token lexer_take(Lexer *lexer);

static inline Token lexer_next(Lexer *lexer) {
    lexer_skip_blanks(lexer);
    return lexer_take(lexer);
}

// The next word at or after `*cursor`, which moves past it; NULL at the end.
char *lexer_next_name(const char **cursor);

static inline bool lexer_is_name_part(char c) {
    return g_ascii_isalnum(c) || c == '_' || c == '$';
}

static inline bool token_is(Token token, const char *text) {
    return token.size == strlen(text) && memcmp(token.text, text, token.size) == 0;
}

// Whether it names a function of the runtime or the driver that launches a kernel.
bool token_launches(Token token);
