#include "lint/front/scan/nvcc_syntax.h"

#include "lint/front/scan/lexer.h"

enum { LOOK_AHEAD_LIMIT = 2000 };

typedef struct {
    const char *copied; // the text up to here is in `result`
    GString *result;
    Lexer lexer;
    Token previous;
    bool is_in_directive, is_in_macro;
    const char *statement; // the first token of the current one
    int parens;
    bool head_is_template;
    bool head_is_device; // since the last `;` or brace
    int device_depth;    // braces open in a device function
} Rewriter;

// Edits must come in the order of the text.
static void replace(Rewriter *rewriter, const char *at, size_t size, const char *text) {
    g_string_append_len(rewriter->result, rewriter->copied, at - rewriter->copied);
    g_string_append(rewriter->result, text);
    rewriter->copied = at + size;
}

// The length of three `bracket` characters with blanks between them, or 0.
static size_t triple(const char *text, char bracket) {
    const char *at = text;
    for (int i = 0; i < 3; i++) {
        at += i ? strspn(at, " \t") : 0;
        if (*at++ != bracket)
            return 0;
    }
    return (size_t)(at - text);
}

static void close_up(Rewriter *rewriter, const char *at, size_t size) {
    g_autofree char *text = g_strnfill(size, ' ');
    memset(text, *at, 3);
    if (size > 3)
        replace(rewriter, at, size, text);
}

// Just past the `)` that closes the `(` that the lexer has taken; NULL if there is none near.
static const char *end_of_arguments(Lexer lexer) {
    int depth = 1;
    for (int i = 0; i < LOOK_AHEAD_LIMIT && *lexer.at; i++) {
        Token token = lexer_next(&lexer);
        depth += token_is(token, "(") - token_is(token, ")");
        if (depth == 0)
            return lexer.at;
    }
    return NULL;
}

// clang takes no braced list in a launch's configuration.
static void name_braced_sizes(Rewriter *rewriter, const char *start, const char *end) {
    Lexer lexer = {start, 0};
    int depth = 0;
    bool starts_argument = true;
    for (Token token; (token = lexer_next(&lexer)).text < end;) {
        if (starts_argument && token_is(token, "{"))
            replace(rewriter, token.text, 0, "dim3");
        depth += (strchr("({[", *token.text) != NULL) - (strchr(")}]", *token.text) != NULL);
        starts_argument = depth == 0 && token_is(token, ",");
    }
}

// Visual Studio formats a launch as `k << <a, b >> > (c)`. And clang lets device code launch only
// from within a lambda, so one is put around the statement.
static void rewrite_launch(Rewriter *rewriter, const char *opener) {
    Lexer lexer = rewriter->lexer;
    lexer.at = opener + triple(opener, '<');
    for (int i = 0; i < LOOK_AHEAD_LIMIT; i++) {
        Token token = lexer_next(&lexer);
        if (!token.size || token_is(token, ";"))
            return;
        size_t size = triple(token.text, '>');
        Lexer after = {token.text + size, 0};
        const char *end =
            size && token_is(lexer_next(&after), "(") ? end_of_arguments(after) : NULL;
        if (!end)
            continue;
        const char *start = rewriter->statement;
        bool is_wrapped = rewriter->device_depth > 0 && !rewriter->is_in_directive &&
                          rewriter->parens == 0 && start && start >= rewriter->copied;
        size_t indent = 0;
        while (is_wrapped && indent < 4 && start - indent > rewriter->copied &&
               *(start - indent - 1) == ' ')
            indent++;
        if (is_wrapped)
            replace(rewriter, start - indent, indent, "[&]{");
        close_up(rewriter, opener, triple(opener, '<'));
        name_braced_sizes(rewriter, opener + triple(opener, '<'), token.text);
        close_up(rewriter, token.text, size);
        if (is_wrapped)
            replace(rewriter, end, 0, ";}()");
        rewriter->lexer.at = end;
        return;
    }
}

// nvcc takes `%laneid` for `%%laneid`, and needs no comma between operands.
static void rewrite_assembly(Rewriter *rewriter) {
    Lexer lexer = rewriter->lexer;
    Token token = lexer_next(&lexer);
    if (token_is(token, "volatile") || token_is(token, "__volatile__"))
        token = lexer_next(&lexer);
    const char *end = token_is(token, "(") ? end_of_arguments(lexer) : NULL;
    if (!end)
        return;
    bool has_operands = false;
    for (Token before = token; lexer.at < end; before = token) {
        token = lexer_next(&lexer);
        has_operands |= token_is(token, ":");
        if (*token.text != '"')
            continue;
        if (has_operands && token_is(before, ")") && token.text[-1] == ' ')
            replace(rewriter, token.text - 1, 1, ",");
        for (const char *at = token.text; !has_operands && at + 1 < token.text + token.size; at++) {
            if (at[0] == '%' && at[1] == '%')
                at++;
            else if (at[0] == '%' && g_ascii_isalpha(at[1]))
                replace(rewriter, at, 1, "_");
        }
    }
    rewriter->lexer.at = end;
}

static bool is_space_keyword(Token token) {
    return token_is(token, "__shared__") || token_is(token, "__device__") ||
           token_is(token, "__constant__") || token_is(token, "__managed__");
}

// clang is stricter about `unroll`, and `system_header` would hide the user's code.
static bool is_unwanted_pragma(const Rewriter *rewriter, Token token) {
    return rewriter->is_in_directive &&
           ((token_is(token, "unroll") && token_is(rewriter->previous, "pragma")) ||
            (token_is(token, "system_header") &&
             (token_is(rewriter->previous, "GCC") || token_is(rewriter->previous, "clang"))));
}

// The user's conditions must see the compiler of their build, and system headers must see clang.
// So the user's get macros of their own, which the command-line header defines.
static bool names_compiler(Token token) {
    static const char *const names[] = {
        "__clang__", "__clang_major__", "__clang_minor__",
        "__llvm__",  "__GNUC__",        "__GNUG__",
        "__NVCC__",  "__GNUC_MINOR__",  "__GNUC_PATCHLEVEL__",
        "__CUDA__",  "__NVPTX__",       "__NVCC_DIAG_PRAGMA_SUPPORT__"};
    for (size_t i = 0; *token.text == '_' && i < G_N_ELEMENTS(names); i++)
        if (token_is(token, names[i]))
            return true;
    return false;
}

static bool is_main(Lexer ahead) {
    return token_is(lexer_next(&ahead), "main") && token_is(lexer_next(&ahead), "(");
}

// nvcc preprocesses twice, so a macro may expand to `#pragma unroll`.
static void drop_pragma(Rewriter *rewriter, Token sign) {
    g_autofree char *blanks = g_strnfill(strcspn(sign.text, "\\/\r\n"), ' ');
    replace(rewriter, sign.text, strlen(blanks), blanks);
    rewriter->lexer.at = rewriter->copied;
}

// void __launch_bounds__(Tile::threads) k(float *p) {
// Of a template's instance, clang shows only the attributes that follow its parameters.
static void move_launch_bounds(Rewriter *rewriter, Token keyword) {
    Lexer lexer = rewriter->lexer;
    const char *end = token_is(lexer_next(&lexer), "(") ? end_of_arguments(lexer) : NULL;
    if (!end || rewriter->lexer.at + strspn(rewriter->lexer.at, "(0123456789, )") >= end)
        return;
    g_autoptr(GString) moved = g_string_new(" __launch_bounds__");
    for (lexer = rewriter->lexer; lexer.at < end;) {
        const char *before = lexer.at;
        Token token = lexer_next(&lexer);
        g_string_append_printf(moved, "%s%.*s", token.text > before ? " " : "", (int)token.size,
                               token.text);
    }
    const char *last = end;
    Token token;
    while ((token = lexer_next(&lexer)).size && !strchr("{;#", *token.text))
        last = token.text;
    if (!token_is(token, "{") || *last != ')' || strchr(moved->str, '#'))
        return;
    g_autofree char *blanks =
        g_strcanon(g_strndup(keyword.text, (size_t)(end - keyword.text)), "\n", ' ');
    replace(rewriter, keyword.text, strlen(blanks), blanks);
    replace(rewriter, last + 1, 0, moved->str);
    rewriter->lexer.at = last + 1;
}

static void rewrite_token(Rewriter *rewriter, Token token) {
    Lexer ahead = rewriter->lexer;
    if (*token.text == '<' && triple(token.text, '<'))
        rewrite_launch(rewriter, token.text);
    else if (token_is(token, "asm") || token_is(token, "__asm__"))
        rewrite_assembly(rewriter);
    else if (rewriter->is_in_macro && g_str_has_prefix(token.text, "#pragma "))
        drop_pragma(rewriter, token);
    else if (token_is(rewriter->previous, "extern") && token_is(token, "\"C\"") &&
             lexer_is_name_part(*ahead.at) && token.text[-1] == ' ')
        replace(rewriter, token.text - 1, token.size + 1, "\"C\" ");
    else if (token_is(token, "__launch_bounds__") && rewriter->head_is_template &&
             !rewriter->is_in_directive)
        move_launch_bounds(rewriter, token);
    else if (is_unwanted_pragma(rewriter, token))
        replace(rewriter, token.text, 1, "_");
    else if (rewriter->is_in_directive && names_compiler(token))
        replace(rewriter, token.text, 2, "_B");
    else if (token_is(token, "void") && !rewriter->is_in_directive && is_main(ahead))
        replace(rewriter, token.text, token.size, "int ");
    else if (token_is(token, "alignas") && is_space_keyword(rewriter->previous))
        replace(rewriter, token.text, token.size, "__ALIGN");
    else if (token_is(token, "__device__") && !rewriter->is_in_directive &&
             (token_is(rewriter->previous, "__global__") ||
              token_is(lexer_next(&ahead), "__global__")))
        replace(rewriter, token.text, token.size, "          ");
}

static void follow_structure(Rewriter *rewriter, Token token) {
    if (!rewriter->statement)
        rewriter->statement = token.text;
    rewriter->head_is_device |= token_is(token, "__global__") || token_is(token, "__device__");
    rewriter->head_is_template |= token_is(token, "template");
    rewriter->parens += token_is(token, "(") - (token_is(token, ")") && rewriter->parens > 0);
    if (token_is(token, "{"))
        rewriter->device_depth += rewriter->device_depth > 0 || rewriter->head_is_device;
    else if (token_is(token, "}"))
        rewriter->device_depth -= rewriter->device_depth > 0;
    bool ends_statement = token_is(token, "{") || token_is(token, "}") || token_is(token, ";");
    bool is_label =
        token_is(token, ":") && token.text[1] != ':' && !token_is(rewriter->previous, ":");
    if (ends_statement)
        rewriter->head_is_device = rewriter->head_is_template = false;
    if (ends_statement || is_label || token_is(token, "else") ||
        (token_is(token, ")") && rewriter->parens == 0))
        rewriter->statement = NULL;
}

const char *rewrite_for_clang(Arena *arena, const char *text) {
    g_autoptr(GString) result = g_string_new(NULL);
    Rewriter rewriter = {text, result, {text, 1}, .previous = {text, 0}};
    for (;;) {
        bool starts_line = lexer_skip_blanks(&rewriter.lexer) || !rewriter.previous.size;
        Token token = lexer_take(&rewriter.lexer);
        if (!token.size)
            break;
        if (starts_line)
            rewriter.is_in_directive = token_is(token, "#");
        rewriter.is_in_macro =
            !starts_line &&
            (rewriter.is_in_macro || (rewriter.is_in_directive && token_is(token, "define")));
        if (!rewriter.is_in_directive)
            follow_structure(&rewriter, token);
        rewrite_token(&rewriter, token);
        rewriter.previous = token;
    }
    return rewriter.copied == text ? NULL
                                   : arena_printf(arena, "%s%s", result->str, rewriter.copied);
}
