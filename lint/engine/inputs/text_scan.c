#include "lint/engine/inputs/text_scan.h"

#include <string.h>

typedef struct {
    const char *at, *end;
    const char *after_r; // where a quote would open a raw string
    char token[256];     // a word, cut to fit, or one other character
} Scanner;

static Scanner scanner_new(GBytes *text) {
    gsize size;
    const char *start = g_bytes_get_data(text, &size);
    return (Scanner){.at = start, .end = size ? start + size : start};
}

static bool is_word_character(char c) {
    return g_ascii_isalnum(c) || c == '_';
}

static bool starts_with(const Scanner *scanner, const char *text) {
    return (size_t)(scanner->end - scanner->at) >= strlen(text) &&
           memcmp(scanner->at, text, strlen(text)) == 0;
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

// Just past the quote of R"tag(...)tag".
static void skip_raw_string(Scanner *scanner) {
    const char *opening = memchr(scanner->at, '(', (size_t)MIN(scanner->end - scanner->at, 17));
    g_autofree char *closer =
        opening ? g_strdup_printf(")%.*s\"", (int)(opening - scanner->at), scanner->at) : NULL;
    skip_past(scanner, closer ? closer : "\"");
}

static bool next_token(Scanner *scanner) {
    while (scanner->at < scanner->end) {
        char c = *scanner->at++;
        if (c == ' ')
            continue;
        bool may_comment = c == '/' && scanner->at < scanner->end;
        if (may_comment && (*scanner->at == '/' || *scanner->at == '*')) {
            skip_past(scanner, *scanner->at++ == '/' ? "\n" : "*/");
        } else if (c == '"' && scanner->at - 1 == scanner->after_r) {
            skip_raw_string(scanner);
        } else if (c == '"' || c == '\'') {
            skip_literal(scanner, c);
        } else if (!g_ascii_isspace(c) && c != '\\') {
            size_t length = 0;
            const char *at = scanner->at, *end = is_word_character(c) ? scanner->end : at;
            scanner->token[length++] = c;
            for (; at < end && is_word_character(*at); at++)
                if (length + 1 < sizeof scanner->token)
                    scanner->token[length++] = *at;
            scanner->at = at;
            scanner->token[length] = '\0';
            scanner->after_r = length <= 3 && scanner->at[-1] == 'R' ? scanner->at : NULL;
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

static bool is_cuda_word(const Scanner *scanner) {
    static const char *const keywords[] = {"__global__", "__device__", "__constant__",
                                           "__managed__", NULL};
    const char *token = scanner->token;
    switch (*token) {
    case 'c':
        return token[1] == 'u' &&
               ((g_str_has_prefix(token, "cuda") && g_ascii_isupper(token[strlen("cuda")])) ||
                g_str_has_prefix(token, "cuMem"));
    case '_':
        return token[1] == '_' && g_strv_contains(keywords, token);
    case 't':
        return token[1] == 'h' && g_str_equal(token, "thrust");
    default:
        return *token == '<' && starts_with(scanner, "<<");
    }
}

bool scan_mentions_cuda(GBytes *text) {
    for (Scanner scanner = scanner_new(text); next_token(&scanner);)
        if (is_cuda_word(&scanner))
            return true;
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

// A name mostly comes again soon, and `latest` keeps those repeats out of the list.
typedef struct {
    GArray *list;
    guint32 latest[4096];
} Codes;

static void add_code(Codes *codes, NameUse use, const char *name) {
    guint32 code = scan_name_code(use, name);
    guint32 *latest = &codes->latest[code * 0x9e3779b1U >> 20];
    if (*latest != code)
        g_array_append_val(codes->list, code);
    *latest = code;
}

// After the word `include`.
static void add_included_name(Codes *codes, Scanner scanner) {
    while (scanner.at < scanner.end && (*scanner.at == ' ' || *scanner.at == '\t'))
        scanner.at++;
    if (scanner.at == scanner.end || (*scanner.at != '"' && *scanner.at != '<'))
        return;
    const char *start = ++scanner.at;
    if (starts_with(&scanner, "thrust/") || starts_with(&scanner, "cub/"))
        add_code(codes, NAME_MENTIONED, *start == 't' ? SCAN_INCLUDES_THRUST : SCAN_INCLUDES_CUB);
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
    for (; at < scanner->end && *characters; characters++)
        if (*characters == *at)
            return true;
    return false;
}

int scan_compare_codes(const void *a, const void *b) {
    guint32 first = *(const guint32 *)a, second = *(const guint32 *)b;
    return (first > second) - (first < second);
}

static GArray *sorted_codes(GArray *list) {
    g_array_sort(list, scan_compare_codes);
    guint32 *codes = (guint32 *)(void *)list->data;
    guint kept = 0;
    for (guint i = 0; i < list->len; i++)
        if (kept == 0 || codes[kept - 1] != codes[i])
            codes[kept++] = codes[i];
    return g_array_set_size(list, kept);
}

// Follows the declarations of a file. Directives are skipped, but for the text of a #define.
typedef struct {
    Codes *codes;
    GPtrArray *head;     // the names since the last `;` or brace, outside functions
    GPtrArray *function; // those of the function or the macro that is open
    int depth;           // of braces, less those of namespaces
    int function_depth;  // of the braces in the open function
    int parens;
    bool has_parens, is_in_macro_call, is_instance, is_extern, opens_namespace, is_in_choice;
} Outline;

static void add_all(Codes *codes, NameUse use, const GPtrArray *names) {
    for (guint i = 0; i < names->len; i++)
        add_code(codes, use, names->pdata[i]);
}

static bool is_gpu_work(const Scanner *scanner) {
    static const char *const starts[] = {"cudaMalloc", "cudaHostAlloc", "cudaFree",
                                         "cudaMemcpy", "cudaMemset",    "cudaLaunch",
                                         "cuMemAlloc", "cuLaunch",      "__global__"};
    const char *token = scanner->token;
    bool may_be = (token[0] == 'c' && token[1] == 'u') || (token[0] == '_' && token[1] == '_');
    for (size_t i = 0; may_be && i < G_N_ELEMENTS(starts); i++)
        if (g_str_has_prefix(token, starts[i]))
            return true;
    return *token == '<' && starts_with(scanner, "<<");
}

static void follow_punctuation(Outline *outline, char mark) {
    outline->parens += (mark == '(') - (mark == ')' && outline->parens > 0);
    outline->has_parens |= mark == '(';
    outline->is_in_macro_call &= outline->parens > 0;
    outline->is_in_choice |= mark == '?';
    outline->opens_namespace &= mark != '(' && mark != '=';
    if (mark != ';' && mark != '{' && mark != '}')
        return;
    if (outline->function_depth == 0 &&
        ((mark == '{' && outline->has_parens) || outline->is_instance))
        add_all(outline->codes, NAME_MAYBE_DEFINED, outline->head);
    if (outline->function_depth == 0 && mark == '{' && outline->has_parens) {
        g_ptr_array_set_size(outline->function, 0);
        g_ptr_array_extend_and_steal(outline->function, outline->head);
        outline->head = g_ptr_array_new_with_free_func(g_free);
    }
    outline->function_depth += mark == '{' && (outline->function_depth > 0 || outline->has_parens);
    outline->function_depth -= mark == '}' && outline->function_depth > 0;
    outline->depth += mark == '{' && !outline->opens_namespace;
    outline->depth -= mark == '}' && outline->depth > 0;
    g_ptr_array_set_size(outline->head, 0);
    *outline = (Outline){outline->codes, outline->head, outline->function, .depth = outline->depth,
                         .function_depth = outline->function_depth};
}

static bool is_macro_name(const char *name) {
    return strlen(name) == strspn(name, G_CSET_A_2_Z G_CSET_DIGITS "_");
}

// `void fill<int>(`, `auto fill(`, `void (fill)(`, `Fill::operator()(`, `DEFINE_FILL(fill)`
static void follow_head(Outline *outline, const Scanner *scanner) {
    const char *name = scanner->token;
    if (outline->is_in_macro_call)
        add_code(outline->codes, NAME_MAYBE_DEFINED, name);
    outline->is_in_macro_call |=
        outline->parens == 0 && is_macro_name(name) && is_before(scanner, "(");
    outline->is_instance |=
        g_str_equal(name, "template") && !outline->is_extern && !is_before(scanner, "<");
    if (outline->parens == 0
            ? is_before(scanner, "(</") || g_str_equal(name, "operator")
            : is_before(scanner, ")") && scanner->at[-1 - (int)strlen(name)] == '(')
        g_ptr_array_add(outline->head, g_strdup(name));
}

static void follow_name(Outline *outline, const Scanner *scanner) {
    static const char *const keywords[] = {"if",     "for",       "while",    "switch", "catch",
                                           "sizeof", "constexpr", "operator", NULL};
    const char *name = scanner->token;
    add_code(outline->codes, NAME_MENTIONED, name);
    if (is_before(scanner, "(/") && is_at_definition(*scanner, outline->is_in_choice) &&
        !g_strv_contains(keywords, name))
        add_code(outline->codes, NAME_FUNCTION, name);
    if (outline->depth == 0 && !outline->is_extern && is_before(scanner, ";=[,({"))
        add_code(outline->codes, NAME_VARIABLE, name);
    if (outline->function_depth > 0)
        add_code(outline->codes, NAME_CALLED, name);
    else
        follow_head(outline, scanner);
    outline->is_extern |= *name == 'e' && g_str_equal(name, "extern");
    outline->opens_namespace |=
        outline->is_extern || (*name == 'n' && g_str_equal(name, "namespace"));
}

static void note_cuda(Codes *codes, const Scanner *scanner) {
    if (is_cuda_word(scanner))
        add_code(codes, NAME_MENTIONED, SCAN_ANY_CUDA);
}

static void follow_token(Outline *outline, const Scanner *scanner) {
    note_cuda(outline->codes, scanner);
    if (outline->function_depth > 0 && is_gpu_work(scanner))
        add_all(outline->codes, NAME_USES_GPU, outline->function);
    if (!is_word_character(*scanner->token))
        follow_punctuation(outline, *scanner->token);
    else if (!g_ascii_isdigit(*scanner->token))
        follow_name(outline, scanner);
}

static Outline outline_new(Codes *codes) {
    return (Outline){codes, g_ptr_array_new_with_free_func(g_free),
                     .function = g_ptr_array_new_with_free_func(g_free)};
}

static void outline_clear(Outline *outline) {
    g_ptr_array_unref(outline->head);
    g_ptr_array_unref(outline->function);
}

// Just past its `#`. A macro's text counts both as a function's body and as declarations.
static void read_directive(Codes *codes, Scanner *scanner) {
    Scanner line = *scanner;
    for (line.end = line.at;
         line.end < scanner->end && (*line.end != '\n' || line.end[-1] == '\\' ||
                                     (line.end[-1] == '\r' && line.end[-2] == '\\'));)
        line.end++;
    // A comment that starts on the line may go on past it.
    const char *comment = g_strrstr_len(line.at, line.end - line.at, "/*");
    scanner->at = comment && !g_strstr_len(comment, line.end - comment, "*/") &&
                          !memchr(line.at, '"', (size_t)(comment - line.at)) &&
                          !g_strstr_len(line.at, comment - line.at + 1, "//")
                      ? comment
                      : line.end;
    for (Scanner rest = line; next_token(&rest);)
        note_cuda(codes, &rest);
    if (next_token(&line) && g_str_equal(line.token, "include"))
        add_included_name(codes, line);
    if (!g_str_equal(line.token, "define") || !next_token(&line))
        return;
    g_autofree char *macro = g_strdup(line.token);
    add_code(codes, NAME_MAYBE_DEFINED, macro);
    Outline outline = outline_new(codes);
    while (next_token(&line)) {
        follow_token(&outline, &line);
        add_code(codes, NAME_CALLED, line.token);
        if (is_gpu_work(&line))
            add_code(codes, NAME_USES_GPU, macro);
    }
    outline_clear(&outline);
}

GArray *scan_name_codes(GBytes *text) {
    Codes codes = {.list = g_array_new(false, false, sizeof(guint32))};
    Outline outline = outline_new(&codes);
    for (Scanner scanner = scanner_new(text); next_token(&scanner);) {
        if (*scanner.token == '#')
            read_directive(&codes, &scanner);
        else
            follow_token(&outline, &scanner);
    }
    outline_clear(&outline);
    return sorted_codes(codes.list);
}
