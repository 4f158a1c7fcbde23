#include "lint/front/scan/lexer.h"

#include <string.h>

bool lexer_skip_splice(Lexer *lexer) {
    if (*lexer->at != '\\')
        return false;
    const char *next = lexer->at + 1 + strspn(lexer->at + 1, " \t\r");
    if (*next != '\n')
        return false;
    lexer->at = next + 1;
    lexer->line++;
    return true;
}

static void skip_to(Lexer *lexer, const char *from, const char *closer) {
    const char *found = strstr(from, closer);
    const char *stop = found ? found + strlen(closer) : from + strlen(from);
    for (; lexer->at < stop; lexer->at++)
        lexer->line += *lexer->at == '\n';
}

bool lexer_skip_comment(Lexer *lexer) {
    if (lexer->at[0] != '/' || (lexer->at[1] != '*' && lexer->at[1] != '/'))
        return false;
    if (lexer->at[1] == '*') {
        skip_to(lexer, lexer->at + 2, "*/");
        return true;
    }
    while (*lexer->at && *lexer->at != '\n')
        if (!lexer_skip_splice(lexer))
            lexer->at++;
    return true;
}

static void skip_quoted(Lexer *lexer) {
    char quote = *lexer->at++;
    while (*lexer->at && *lexer->at != '\n' && *lexer->at != quote)
        if (!lexer_skip_splice(lexer))
            lexer->at += lexer->at[0] == '\\' && lexer->at[1] ? 2 : 1;
    lexer->at += *lexer->at == quote;
}

static void skip_raw_string(Lexer *lexer) {
    int length = (int)strcspn(lexer->at + 1, "( \n");
    g_autofree char *closer = g_strdup_printf(")%.*s\"", length, lexer->at + 1);
    skip_to(lexer, lexer->at + 1, closer);
}

static void skip_word(Lexer *lexer) {
    const char *start = lexer->at;
    while (lexer_is_name_part(*lexer->at) || (g_ascii_isdigit(*start) && *lexer->at == '\''))
        lexer->at++;
    if (*lexer->at == '"' && lexer->at[-1] == 'R' && lexer->at - start <= 3)
        skip_raw_string(lexer);
    else if (strncmp(start, "operator", strlen("operator")) == 0)
        lexer->at += strspn(lexer->at, " <");
}

Token lexer_take(Lexer *lexer) {
    const char *start = lexer->at;
    if (*start == '"' || *start == '\'')
        skip_quoted(lexer);
    else if (lexer_is_name_part(*start))
        skip_word(lexer);
    else if (*start)
        lexer->at += start[0] == '<' && start[1] == '<' && start[2] == '<' ? 3 : 1;
    return (Token){start, (size_t)(lexer->at - start)};
}

bool lexer_skip_blanks(Lexer *lexer) {
    bool has_new_line = false;
    for (;;) {
        if (g_ascii_isspace(*lexer->at)) {
            has_new_line |= *lexer->at == '\n';
            lexer->line += *lexer->at++ == '\n';
        } else if (!lexer_skip_comment(lexer) && !lexer_skip_splice(lexer)) {
            return has_new_line;
        }
    }
}

char *lexer_next_name(const char **cursor) {
    while (**cursor && !lexer_is_name_part(**cursor))
        ++*cursor;
    const char *start = *cursor;
    while (lexer_is_name_part(**cursor))
        ++*cursor;
    return *start ? g_strndup(start, (gsize)(*cursor - start)) : NULL;
}

bool token_launches(Token token) {
    static const char *const names[] = {"cudaLaunchKernel",         "cudaLaunchKernelEx",
                                        "cudaLaunchKernelExC",      "cudaLaunchCooperativeKernel",
                                        "cuLaunchKernel",           "cuLaunchKernelEx",
                                        "cuLaunchCooperativeKernel"};
    for (size_t i = 0; *token.text == 'c' && i < G_N_ELEMENTS(names); i++)
        if (token_is(token, names[i]))
            return true;
    return false;
}
