#include "lint/front/scan/source.h"

#include "lint/front/scan/inline_source.h"
#include "lint/front/scan/notebook.h"
#include "lint/front/scan/nvcc_syntax.h"

#include <string.h>

typedef struct {
    Arena *arena;
    Source *source;
    Lexer lexer;
    GArray *directives;
    int function_depth;     // braces open in the current function
    bool head_has_parens;   // since the last `;` or brace, so a `{` opens a function
    int kernel_head;        // the directive before a `__global__` since then, or -1
    bool has_opened_kernel; // with the last token
    int operator_count;     // in the current expression
} Reader;

static Directive *current(Reader *reader) {
    return &g_array_index(reader->directives, Directive, reader->directives->len - 1);
}

static unsigned meaning_of(Token token) {
    if (token_is(token, "__global__"))
        return HOLDS_KERNEL | HOLDS_DEVICE_CODE;
    if (token_is(token, "__device__") || token_is(token, "__constant__"))
        return HOLDS_DEVICE_CODE;
    if (token_is(token, "("))
        return HOLDS_PARENS;
    if (token_is(token, "template"))
        return HOLDS_TEMPLATE;
    if (token_is(token, "<<<"))
        return HOLDS_LAUNCH;
    return token_is(token, "__host__") ? HOLDS_HOST_MARK : 0;
}

static char *read_logical_line(Reader *reader, unsigned *holds) {
    g_autoptr(GString) text = g_string_new(NULL);
    while (*reader->lexer.at && *reader->lexer.at != '\n') {
        const char *start = reader->lexer.at;
        if (lexer_skip_comment(&reader->lexer)) {
            g_string_append_c(text, ' ');
        } else if (!lexer_skip_splice(&reader->lexer)) {
            *holds |= meaning_of(lexer_take(&reader->lexer));
            g_string_append_len(text, start, reader->lexer.at - start);
        }
    }
    return arena_strdup(reader->arena, g_strstrip(text->str));
}

static const char *take_name(Arena *arena, const char **text) {
    const char *start = *text + strspn(*text, " \t");
    for (*text = start; lexer_is_name_part(**text);)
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
        {"endif", DIRECTIVE_ENDIF, ""},         {"error", DIRECTIVE_ERROR, ""},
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

static void read_directive(Reader *reader) {
    Directive directive = {.start = reader->lexer.at,
                           .line = reader->lexer.line,
                           .is_in_function = reader->function_depth > 0,
                           .starts_kernel_body = reader->has_opened_kernel};
    unsigned holds = 0;
    reader->lexer.at++;
    directive.text = read_logical_line(reader, &holds);
    directive.end_line = reader->lexer.line;
    classify(reader->arena, &directive);
    // Host headers define the CUDA keywords away, and test for them.
    if (directive.kind == DIRECTIVE_DEFINE &&
        !meaning_of((Token){directive.name, strlen(directive.name)}))
        reader->source->holds |= holds;
    g_array_append_val(reader->directives, directive);
}

static void follow_kernel_head(Reader *reader, char first, unsigned holds) {
    reader->has_opened_kernel = first == '{' && reader->kernel_head >= 0;
    if (reader->has_opened_kernel)
        g_array_index(reader->directives, Directive, reader->kernel_head).holds |=
            HOLDS_KERNEL_BODY;
    if (holds & HOLDS_KERNEL)
        reader->kernel_head = (int)reader->directives->len - 1;
    else if (strchr(";{}", first))
        reader->kernel_head = -1;
}

static void read_code_token(Reader *reader) {
    char first = *reader->lexer.at;
    unsigned holds = HOLDS_CODE | meaning_of(lexer_take(&reader->lexer));
    if (!current(reader)->first_code)
        current(reader)->first_code = first;
    current(reader)->holds |= holds;
    follow_kernel_head(reader, first, holds);
    reader->source->holds |= holds;
    if (lexer_is_name_part(first))
        return;
    if (first == '{') {
        current(reader)->brace_change++;
        reader->function_depth += reader->function_depth > 0 || reader->head_has_parens;
    } else if (first == '}') {
        current(reader)->brace_change--;
        reader->function_depth -= reader->function_depth > 0;
    }
    if (first == '(' || strchr(";{}", first))
        reader->head_has_parens = first == '(';
    if (strchr(";{},", first))
        reader->operator_count = 0;
    else if (strchr("+-*/%&|^?!~<=", first) && ++reader->operator_count == SOURCE_OPERATOR_LIMIT)
        reader->source->refusal = arena_printf(
            reader->arena, "the expression at line %d is past the limit of %d operators",
            reader->lexer.line, SOURCE_OPERATOR_LIMIT);
}

static void mark_kernel_body(Source *source, const Directive *end) {
    const Directive *longest = NULL, *at = end;
    ptrdiff_t most = 0, total = 0;
    for (; at->earlier; at = at->earlier) {
        ptrdiff_t size = at->start - at->earlier->start - (ptrdiff_t)strlen(at->earlier->text);
        total += size;
        if (size > most) {
            longest = at->earlier;
            most = size;
        }
    }
    if (longest && at->starts_kernel_body && end->first_code == '}')
        source->directives[longest - source->directives].holds |=
            HOLDS_KERNEL_BODY |
            (3 * most > 2 * total || !end->earlier->earlier ? HOLDS_ONLY_BODY : 0);
}

static void link_branches(Source *source) {
    for (int i = 1; i < source->directive_count; i++) {
        Directive *directive = &source->directives[i];
        directive->outer = directive_branch(directive - 1);
        if ((directive->kind == DIRECTIVE_ELIF || directive->kind == DIRECTIVE_ENDIF) &&
            directive->outer) {
            directive->earlier = directive->outer;
            directive->outer = directive->earlier->outer;
        }
        if (directive->kind == DIRECTIVE_ENDIF)
            mark_kernel_body(source, directive);
    }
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
    // Blanks take the mark's place, since a span's columns count the file's bytes.
    size_t mark = strncmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    *source = (Source){.file = g_intern_string(file),
                       .text = mark ? memset(arena_copy(arena, text, size + 1), ' ', mark) : text,
                       .size = size,
                       .differs_from_disk = mark > 0,
                       .refusal = encoding_refusal(text, size)};
    if (!source->refusal && notebook_is_named(file)) {
        const char *code = notebook_code(arena, source->text);
        source->text = code ? code : "";
        source->refusal = code ? NULL : "it is not a Jupyter notebook of version 4";
    }
    if (!source->refusal && inline_source_is_python(file)) {
        source->python = source->text;
        source->text = inline_source_extract(arena, source->python);
        source->size = strlen(source->text);
        source->differs_from_disk = true;
    }
    const char *rewritten = source->refusal ? NULL : rewrite_for_clang(arena, source->text);
    if (rewritten) {
        source->text = rewritten;
        source->size = strlen(rewritten);
        source->differs_from_disk = true;
    }
    g_autoptr(GArray) directives = g_array_new(false, true, sizeof(Directive));
    g_array_set_size(directives, 1);
    Reader reader = {arena, source, {source->text, 1}, .directives = directives, .kernel_head = -1};
    for (bool is_first = true; !source->refusal; is_first = false) {
        bool starts_line = lexer_skip_blanks(&reader.lexer) || is_first;
        if (!*reader.lexer.at)
            break;
        if (*reader.lexer.at == '#' && starts_line)
            read_directive(&reader);
        else
            read_code_token(&reader);
    }
    source->directive_count = (int)directives->len;
    source->directives = arena_copy(arena, directives->data, directives->len * sizeof(Directive));
    link_branches(source);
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
