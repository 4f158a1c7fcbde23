#include "lint/front/scan/source.h"

#include <string.h>

typedef struct {
    Arena *arena;
    Source *source;
    const char *at, *end;
    int line;
    GArray *directives;
    int function_depth;   // braces open in the current function
    bool head_has_parens; // since the last `;` or brace, so a `{` opens a function
    int operator_count;   // in the current expression
} Lexer;

static Directive *current(Lexer *lexer) {
    return &g_array_index(lexer->directives, Directive, lexer->directives->len - 1);
}

static bool skip_splice(Lexer *lexer) {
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
    const char *stop = found ? found + strlen(closer) : lexer->end;
    for (; lexer->at < stop; lexer->at++)
        lexer->line += *lexer->at == '\n';
}

static bool skip_comment(Lexer *lexer) {
    if (lexer->at[0] != '/' || (lexer->at[1] != '*' && lexer->at[1] != '/'))
        return false;
    if (lexer->at[1] == '*') {
        skip_to(lexer, lexer->at + 2, "*/");
        return true;
    }
    while (*lexer->at && *lexer->at != '\n')
        if (!skip_splice(lexer))
            lexer->at++;
    return true;
}

static void skip_quoted(Lexer *lexer) {
    char quote = *lexer->at++;
    while (*lexer->at && *lexer->at != '\n' && *lexer->at != quote)
        if (!skip_splice(lexer))
            lexer->at += lexer->at[0] == '\\' && lexer->at[1] ? 2 : 1;
    lexer->at += *lexer->at == quote;
}

static void skip_raw_string(Lexer *lexer) {
    int length = (int)strcspn(lexer->at + 1, "( \n");
    g_autofree char *closer = g_strdup_printf(")%.*s\"", length, lexer->at + 1);
    skip_to(lexer, lexer->at + 1, closer);
}

static unsigned meaning_of_word(const char *word) {
    if (word[0] != '_' || word[1] != '_')
        return 0;
    if (g_str_has_prefix(word, "__global__"))
        return HOLDS_KERNEL | HOLDS_DEVICE_CODE;
    if (g_str_has_prefix(word, "__device__") || g_str_has_prefix(word, "__constant__"))
        return HOLDS_DEVICE_CODE;
    return g_str_has_prefix(word, "__host__") ? HOLDS_HOST_MARK : 0;
}

// Moves past one token, and says what it shows.
static unsigned skip_token(Lexer *lexer) {
    const char *start = lexer->at;
    if (*start == '"' || *start == '\'') {
        skip_quoted(lexer);
    } else if (source_is_name_part(*start)) {
        while (source_is_name_part(*lexer->at) || (g_ascii_isdigit(*start) && *lexer->at == '\''))
            lexer->at++;
        if (*lexer->at == '"' && lexer->at[-1] == 'R' && lexer->at - start <= 3)
            skip_raw_string(lexer);
        else if (strncmp(start, "operator<<", strlen("operator<<")) == 0)
            lexer->at += 2;
        char word[16] = "";
        memcpy(word, start, MIN(sizeof word - 1, (size_t)(lexer->at - start)));
        return meaning_of_word(word);
    } else if (strncmp(start, "<<<", 3) == 0) {
        lexer->at += 3;
        return HOLDS_LAUNCH;
    } else {
        lexer->at++;
    }
    return 0;
}

static char *read_logical_line(Lexer *lexer, unsigned *holds) {
    g_autoptr(GString) text = g_string_new(NULL);
    while (*lexer->at && *lexer->at != '\n') {
        const char *start = lexer->at;
        if (skip_comment(lexer)) {
            g_string_append_c(text, ' ');
        } else if (!skip_splice(lexer)) {
            *holds |= skip_token(lexer);
            g_string_append_len(text, start, lexer->at - start);
        }
    }
    return arena_strdup(lexer->arena, g_strstrip(text->str));
}

static const char *take_name(Arena *arena, const char **text) {
    const char *start = *text + strspn(*text, " \t");
    for (*text = start; source_is_name_part(**text);)
        ++*text;
    return arena_printf(arena, "%.*s", (int)(*text - start), start);
}

static void classify(Arena *arena, Directive *directive) {
    static const struct {
        const char *keyword;
        DirectiveKind kind;
        const char *prefix;
    } kinds[] = {
        {"include", DIRECTIVE_INCLUDE, ""},     {"define", DIRECTIVE_DEFINE, ""},
        {"undef", DIRECTIVE_UNDEF, ""},         {"if", DIRECTIVE_IF, ""},
        {"ifdef", DIRECTIVE_IF, "defined"},     {"ifndef", DIRECTIVE_IF, "!defined"},
        {"elif", DIRECTIVE_ELIF, ""},           {"else", DIRECTIVE_ELIF, "1"},
        {"elifdef", DIRECTIVE_ELIF, "defined"}, {"elifndef", DIRECTIVE_ELIF, "!defined"},
        {"endif", DIRECTIVE_ENDIF, ""},
    };
    const char *keyword = take_name(arena, &directive->text);
    if (strcmp(keyword, "pragma") == 0 && strcmp(take_name(arena, &directive->text), "once") == 0)
        directive->kind = DIRECTIVE_ONCE;
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        if (strcmp(keyword, kinds[i].keyword) != 0)
            continue;
        directive->kind = kinds[i].kind;
        if (*kinds[i].prefix)
            directive->text = arena_printf(arena, "%s %s", kinds[i].prefix, directive->text);
    }
    if (directive->kind == DIRECTIVE_DEFINE || directive->kind == DIRECTIVE_UNDEF)
        directive->name = take_name(arena, &directive->text);
}

static void read_directive(Lexer *lexer) {
    Directive directive = {.line = lexer->line, .is_in_function = lexer->function_depth > 0};
    unsigned holds = 0;
    lexer->at++;
    directive.text = read_logical_line(lexer, &holds);
    directive.end_line = lexer->line;
    classify(lexer->arena, &directive);
    // Host headers define the CUDA keywords away, and test for them.
    if (directive.kind == DIRECTIVE_DEFINE && !meaning_of_word(directive.name))
        lexer->source->holds |= holds;
    g_array_append_val(lexer->directives, directive);
}

static void read_code_token(Lexer *lexer) {
    char first = *lexer->at;
    unsigned holds = HOLDS_CODE | skip_token(lexer);
    current(lexer)->holds |= holds;
    lexer->source->holds |= holds;
    if (source_is_name_part(first))
        return;
    if (first == '{') {
        current(lexer)->brace_change++;
        lexer->function_depth += lexer->function_depth > 0 || lexer->head_has_parens;
    } else if (first == '}') {
        current(lexer)->brace_change--;
        lexer->function_depth -= lexer->function_depth > 0;
    }
    if (first == '(' || strchr(";{}", first))
        lexer->head_has_parens = first == '(';
    if (strchr(";{},", first))
        lexer->operator_count = 0;
    else if (strchr("+-*/%&|^?!~<=", first) && ++lexer->operator_count == SOURCE_OPERATOR_LIMIT)
        lexer->source->refusal = arena_printf(
            lexer->arena, "the expression at line %d is past the limit of %d operators",
            lexer->line, SOURCE_OPERATOR_LIMIT);
}

static const char *encoding_refusal(const char *text, size_t size) {
    if (g_str_has_prefix(text, "\xff\xfe") || g_str_has_prefix(text, "\xfe\xff"))
        return "it is saved as UTF-16; save it as UTF-8";
    if (memchr(text, 0, size))
        return "it holds NUL bytes, so it is binary or UTF-16; source must be text such as UTF-8";
    return NULL;
}

Source *source_new(Arena *arena, const char *file, const char *text, size_t size) {
    Source *source = ARENA_NEW(arena, Source);
    // clang would count the mark in the first line's columns.
    size_t mark = strncmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    *source = (Source){.file = g_intern_string(file),
                       .text = text + mark,
                       .size = size - mark,
                       .differs_from_disk = mark > 0,
                       .refusal = encoding_refusal(text, size)};
    g_autoptr(GArray) directives = g_array_new(false, true, sizeof(Directive));
    g_array_set_size(directives, 1);
    Lexer lexer = {arena, source, source->text, text + size, .line = 1, .directives = directives};
    bool starts_line = true;
    while (*lexer.at && !source->refusal) {
        if (g_ascii_isspace(*lexer.at)) {
            starts_line |= *lexer.at == '\n';
            lexer.line += *lexer.at++ == '\n';
        } else if (*lexer.at == '#' && starts_line) {
            read_directive(&lexer);
        } else if (!skip_comment(&lexer) && !skip_splice(&lexer)) {
            read_code_token(&lexer);
            starts_line = false;
        }
    }
    source->directive_count = (int)directives->len;
    source->directives = arena_copy(arena, directives->data, directives->len * sizeof(Directive));
    return source;
}

const Directive *source_directive_at(const Source *source, int line) {
    int low = 0, high = source->directive_count;
    while (high - low > 1) {
        int middle = (low + high) / 2;
        *(source->directives[middle].line <= line ? &low : &high) = middle;
    }
    return source->directives[low].end_line >= line ? &source->directives[low] : NULL;
}

char *source_next_name(const char **cursor) {
    while (**cursor && !source_is_name_part(**cursor))
        ++*cursor;
    const char *start = *cursor;
    while (source_is_name_part(**cursor))
        ++*cursor;
    return *start ? g_strndup(start, (gsize)(*cursor - start)) : NULL;
}
