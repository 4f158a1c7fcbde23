#include "lint/front/scan/python_tokens.h"

#include "lint/front/scan/notebook.h"

typedef struct {
    const char *text, *at;
    int depth;
    bool has_new_line;
    int condition_indent; // of the outermost `if` that is open, or -1
} Reader;

// IPython's `!nvcc a.cu`, `%time` and `%%cuda`.
static bool is_magic(const Reader *reader) {
    return *reader->at && strchr("!%", *reader->at) && reader->has_new_line;
}

static bool is_cuda_cell(const char *at) {
    g_autofree char *line = g_strndup(at, strcspn(at, "\n"));
    return g_regex_match_simple(
        "^%%(cu|cuda\\w*|gpu|nvcc|(write)?file\\s.*\\.(cuh?|h|hpp)[\"']?\\s*$)(\\s|$)", line,
        G_REGEX_RAW, 0);
}

static void take_cell(Reader *reader, PythonToken *token) {
    const char *body = reader->at + strcspn(reader->at, "\n"), *end = body;
    while (strchr(" \t\r\"'", end[-1]))
        end--;
    const char *name = end;
    while (name > reader->at && !strchr(" \t/\"'", name[-1]))
        name--;
    token->is_string = token->is_raw = token->is_cell = true;
    token->file = (Token){name, memchr(name, '.', (size_t)(end - name)) ? (size_t)(end - name) : 0};
    reader->at = strchrnul(body, NOTEBOOK_CELL_END);
    token->token = (Token){body, (size_t)(reader->at - body)};
}

static void skip_blanks(Reader *reader) {
    for (;;) {
        const char *at = reader->at;
        if (*at == '#' || (is_magic(reader) && !is_cuda_cell(at)))
            reader->at += strcspn(at, "\n");
        else if (*at == '\\' && at[1 + (at[1] == '\r')] == '\n')
            reader->at += 2 + (at[1] == '\r');
        else if (*at == NOTEBOOK_CELL_END || *at == '\v') // a cell may leave a bracket open
            *reader = (Reader){reader->text, at + 1, .has_new_line = true, .condition_indent = -1};
        else if (g_ascii_isspace(*at))
            reader->has_new_line |= *reader->at++ == '\n' && reader->depth == 0;
        else
            return;
    }
}

static void take_string(Reader *reader, size_t prefix, PythonToken *token) {
    const char *quote = reader->at + prefix;
    size_t width = quote[1] == *quote && quote[2] == *quote ? 3 : 1;
    const char *end = quote + width;
    while (*end && *end != NOTEBOOK_CELL_END && strncmp(end, quote, width) != 0 &&
           (width == 3 || *end != '\n'))
        end += *end == '\\' && end[1] ? 2 : 1;
    token->is_string = true;
    token->is_raw = strcspn(reader->at, "rR") < prefix;
    token->is_format = strcspn(reader->at, "fF") < prefix;
    token->token = (Token){quote + width, (size_t)(end - quote) - width};
    reader->at = end + (*end == *quote ? width : 0);
}

static void follow_blocks(Reader *reader, const PythonToken *first, const char *start) {
    const char *line = memrchr(reader->text, '\n', (size_t)(start - reader->text));
    int indent = (int)(start - (line ? line + 1 : reader->text));
    if (indent <= reader->condition_indent)
        reader->condition_indent = -1;
    bool is_branch = python_is(first, "if") || python_is(first, "elif") || python_is(first, "else");
    if (is_branch && reader->condition_indent < 0 && !g_str_has_prefix(start, "if __name__"))
        reader->condition_indent = indent;
}

static PythonToken take_token(Reader *reader) {
    skip_blanks(reader);
    const char *start = reader->at;
    PythonToken token = {.starts_statement = reader->has_new_line || !*start};
    reader->has_new_line = false;
    size_t prefix = strspn(start, "rRfFbBuU");
    if (token.starts_statement && *start == '%') {
        take_cell(reader, &token);
    } else if (prefix <= 2 && (start[prefix] == '"' || start[prefix] == '\'')) {
        take_string(reader, prefix, &token);
    } else if (*start) {
        do
            reader->at++;
        while (lexer_is_name_part(*start) && lexer_is_name_part(*reader->at));
        token.token = (Token){start, (size_t)(reader->at - start)};
        reader->depth -= reader->depth > 0 && strchr(")]}", *start);
    }
    token.depth = reader->depth;
    reader->depth += !token.is_string && *start && strchr("([{", *start);
    if (token.starts_statement)
        follow_blocks(reader, &token, start);
    token.is_conditional = reader->condition_indent >= 0;
    return token;
}

const PythonToken *python_tokens(Arena *arena, const char *text) {
    g_autoptr(GArray) tokens = g_array_new(false, false, sizeof(PythonToken));
    Reader reader = {text, text, .has_new_line = true, .condition_indent = -1};
    PythonToken token;
    do {
        token = take_token(&reader);
        g_array_append_val(tokens, token);
    } while (!python_is_end(&token));
    return arena_copy(arena, tokens->data, tokens->len * sizeof token);
}

const PythonToken *python_expression_end(const PythonToken *first) {
    const PythonToken *at = first;
    while (!python_is_end(at) && (at == first || !at->starts_statement) &&
           (at->depth > first->depth || (at->depth == first->depth && !python_is(at, ","))))
        at++;
    return at;
}
