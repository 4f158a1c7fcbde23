// Rough tokens of Python text, which is read and never run.
#pragma once

#include "lint/base/arena.h"
#include "lint/front/scan/lexer.h"

typedef struct {
    Token token; // of a string: what stands between its quotes
    bool is_string, is_raw, is_format;
    bool is_cell; // a string that is the rest of a cell, after `%%cuda` or `%%writefile a.cu`
    Token file;   // that such a cell writes; may be empty
    bool starts_statement;
    bool is_conditional; // under an `if` or an `else`
    int depth;           // of the brackets around it; a bracket itself is outside
} PythonToken;

// They end with one whose text is empty, and which starts a statement.
const PythonToken *python_tokens(Arena *arena, const char *text);

static inline bool python_is_end(const PythonToken *token) {
    return !token->is_string && !token->token.size;
}

static inline bool python_is(const PythonToken *token, const char *text) {
    return !token->is_string && token_is(token->token, text);
}

static inline char *python_text(Arena *arena, const PythonToken *token) {
    return arena_printf(arena, "%.*s", (int)token->token.size, token->token.text);
}

// Just past the expression that starts here: at a comma, a closing bracket or the next statement.
const PythonToken *python_expression_end(const PythonToken *first);
