// Code that clang dropped whole, which only the text shows.
#include "lint/front/lower/lowering.h"
#include "lint/front/scan/lexer.h"

typedef struct {
    const char *text;
    Span span;
} Word;

// The tokens of a file that are compiled, without its directives.
typedef struct {
    Lowering *lowering;
    Word *words;
    int count;
} Text;

static GArray *skipped_spans(Lowering *l, CXFile file) {
    GArray *spans = g_array_new(false, false, sizeof(Span));
    CXSourceRangeList *skipped = clang_getSkippedRanges(l->source.parsed, file);
    for (unsigned i = 0; i < skipped->count; i++) {
        Span span = span_of_range(&l->source, skipped->ranges[i]);
        g_array_append_val(spans, span);
    }
    clang_disposeSourceRangeList(skipped);
    return spans;
}

static bool is_skipped(const GArray *skipped, Span span) {
    for (guint i = 0; i < skipped->len; i++)
        if (starts_within(span, g_array_index(skipped, Span, i)))
            return true;
    return false;
}

static Text read_text(Lowering *l, const char *path) {
    CXFile file = file_of(&l->source, path);
    const char *start = clang_getFileContents(l->source.parsed, file, NULL);
    g_autoptr(GArray) skipped = skipped_spans(l, file);
    g_autoptr(GArray) words = g_array_new(false, false, sizeof(Word));
    bool is_in_directive = false;
    for (Lexer lexer = {start ? start : "", 1}; *lexer.at;) {
        bool starts_line = lexer.at == start;
        starts_line |= lexer_skip_blanks(&lexer);
        int line = lexer.line;
        Token token = lexer_take(&lexer);
        is_in_directive = starts_line ? token_is(token, "#") : is_in_directive;
        if (is_in_directive || !token.size)
            continue;
        const char *before = memrchr(start, '\n', (size_t)(token.text - start));
        int column = (int)(token.text - (before ? before + 1 : start)) + 1;
        char *spelling =
            memcpy(ARENA_ARRAY(l->arena, char, token.size + 1), token.text, token.size);
        Word word = {spelling, {path, line, column, line, column + (int)token.size}};
        if (!is_skipped(skipped, word.span))
            g_array_append_val(words, word);
    }
    return (Text){l, arena_copy(l->arena, words->data, words->len * sizeof(Word)), (int)words->len};
}

// The first word that does not start before the place.
static int word_at(const Text *text, Span place) {
    int low = 0, high = text->count;
    while (low < high) {
        int middle = (low + high) / 2;
        if (starts_before(text->words[middle].span, place))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool word_is(const Text *text, int index, const char *spelling) {
    return index >= 0 && index < text->count && g_str_equal(text->words[index].text, spelling);
}

static bool ends_statement(const Text *text, int index) {
    return strchr(";{}", *text->words[index].text);
}

// A kernel counts only with a body.
static const char *work_at(const Text *text, int index) {
    const char *work = gpu_work_named(text->lowering, text->words[index].text);
    if (g_strcmp0(work, "this kernel") != 0)
        return work;
    while (index < text->count && !ends_statement(text, index))
        index++;
    return word_is(text, index, ";") ? NULL : work;
}

static bool holds_work(const Text *text, int first, int end) {
    for (int i = first; i < end; i++)
        if (work_at(text, i))
            return true;
    return false;
}

static const FunctionExtent *function_around(const Lowering *l, Span span) {
    for (guint i = 0; i < l->function_extents->len; i++) {
        const FunctionExtent *function = &g_array_index(l->function_extents, FunctionExtent, i);
        if (starts_within(span, function->span))
            return function;
    }
    return NULL;
}

static int word_after(const Text *text, Span span) {
    return word_at(text, (Span){.line = span.end_line, .column = span.end_column});
}

// Clang skips a whole declaration whose start it cannot parse.
static void find_skipped_work(const Text *text) {
    Lowering *l = text->lowering;
    for (int i = 0; i < text->count; i++) {
        const char *work = work_at(text, i);
        Span span = text->words[i].span;
        const FunctionExtent *function = work ? function_around(l, span) : NULL;
        // A kernel with a broken head is left as an ordinary function.
        bool is_kept = function && (!g_str_equal(work, "this kernel") ||
                                    has_child(function->cursor, CXCursor_CUDAGlobalAttr));
        if (!work || is_kept || (l->is_host_pass && g_str_equal(work, "this kernel")))
            continue;
        // A macro that makes a whole function starts before the function does.
        CXSourceLocation place = clang_getRangeStart(range_of(&l->source, span));
        if (g_hash_table_contains(l->work_macros, text->words[i].text) &&
            word_is(text, i + 1, "(") &&
            !error_within(l->errors, (Span){span.file, span.line, 1, span.line + 1, 0}) &&
            clang_getCursor(l->source.parsed, place).kind == CXCursor_MacroExpansion)
            continue;
        const IrGap *flaw = explain_damage(l, span);
        add_gap(l, flaw->span, work, flaw);
    }
}

// The variable that the statement sets, as in `n = ...` or `dim3 grid(...)`; or NULL.
static const char *variable_set(const Text *text, int first, int end) {
    for (int i = first; i + 1 < end && lexer_is_name_part(*text->words[i].text); i++)
        if (word_is(text, i + 1, "=") || (i > first && word_is(text, i + 1, "(")))
            return text->words[i].text;
    return NULL;
}

// Whether what did not parse at `at` goes, by way of variables, into GPU work before `limit`.
static bool flows_into_work(const Text *text, int at, int limit) {
    g_autoptr(GHashTable) lost = g_hash_table_new(g_str_hash, g_str_equal);
    int first = at;
    while (first > 0 && !ends_statement(text, first - 1))
        first--;
    for (int end = first; first < limit; first = ++end) {
        bool uses_lost = false;
        for (; end < limit && !ends_statement(text, end); end++)
            uses_lost |= end == at || g_hash_table_contains(lost, text->words[end].text);
        const char *variable = uses_lost ? variable_set(text, first, end) : NULL;
        if (variable)
            g_hash_table_add(lost, (void *)variable);
        if (g_hash_table_size(lost) == 0)
            return false;
        if (uses_lost && end > at && first > at && holds_work(text, first, end))
            return true;
    }
    return false;
}

// Whether the name at `at` is in the label of a `case` with GPU work.
static bool selects_work(const Text *text, int at, int limit) {
    int end = at;
    while (end < limit && !word_is(text, end, "case") && !word_is(text, end, "break"))
        end++;
    return word_is(text, at - 1, "case") && holds_work(text, at, end);
}

static bool is_cuda_source(const Text *text) {
    const char *file = text->lowering->unit->file;
    return g_str_has_suffix(file, ".cu") || g_str_has_suffix(file, ".cuh");
}

// What the error may have cost, beyond what lowering saw; or NULL.
static const char *loss_from(const Text *text, const ParseError *error, bool has_work) {
    Lowering *l = text->lowering;
    Span span = error->gap.span;
    int at = word_at(text, span);
    bool is_main = span.file == l->unit->file;
    bool is_cut = error->kind == ERROR_SYNTAX && at >= text->count - 1 && !l->missing_header;
    if (error->kind == ERROR_LOSES_REST || is_cut)
        return has_work || is_cuda_source(text) ? "this file" : NULL;
    if (error->kind == ERROR_DIRECTIVE)
        return (has_work || is_cuda_source(text)) && (is_main || !l->lacks_library) ? "this file"
                                                                                    : NULL;
    const FunctionExtent *function = function_around(l, span);
    int end = function ? word_after(text, function->span) : text->count;
    // An absent header's constant or helper, as in `n = SIZE` or `blocks = div_up(n, 256)`.
    bool is_lost_value =
        error->kind == ERROR_UNDECLARED || g_str_has_prefix(error->gap.cause, "no matching constr");
    if (is_lost_value && at < text->count && !word_is(text, at + 1, ":") &&
        (flows_into_work(text, at, end) || selects_work(text, at, end)))
        return "a launch, allocation or copy that uses this value";
    // No build accepts such a file, and clang's guess at what was meant may be wrong anywhere.
    if (is_main && !l->lacks_library && error->kind == ERROR_SYNTAX &&
        (has_work || is_cuda_source(text)))
        return function ? arena_printf(l->arena, "`%s`", function->name) : "this file";
    for (int i = at - 1; error->kind == ERROR_SYNTAX && i >= 0 && !ends_statement(text, i); i--)
        if (word_is(text, i, "__global__"))
            return "this kernel";
    if (!function)
        return NULL;
    int first = word_at(text, function->span), head = first;
    while (head < end && !word_is(text, head, "{"))
        head++;
    // A template with an error has no instance with a body.
    return (function->is_template || !l->lacks_library) && holds_work(text, head, end)
               ? arena_printf(l->arena, "`%s`", function->name)
               : NULL;
}

static bool has_gap_within(const Lowering *l, const FunctionExtent *function) {
    return function && error_within(l->unit->gaps, function->span);
}

static bool unit_has_work(const Lowering *l) {
    for (guint i = 0; i < l->unit->functions->len; i++) {
        const Function *function = l->unit->functions->pdata[i];
        if (function->ir.is_kernel || function->does_gpu_work)
            return true;
    }
    return false;
}

static bool is_cuda_call(const char *name) {
    return g_regex_match_simple(
        "^(cu(da|blas|dnn|fft|rand|sparse|solver)?|nccl)[A-Z]|^(thrust|cub)(::|$)", name,
        G_REGEX_RAW, 0);
}

// The file names CUDA's calls, and the absent header has taken every one of them along.
static void find_lost_calls(const Text *text) {
    Lowering *l = text->lowering;
    for (guint i = 0; i < l->unit->functions->len; i++) {
        const Function *function = l->unit->functions->pdata[i];
        if (function->ir.is_kernel || (function->ir.is_library && is_cuda_call(function->ir.name)))
            return;
    }
    for (int i = 0; i < text->count && l->unit->gaps->len == 0; i++) {
        Span span = text->words[i].span;
        const FunctionExtent *function = word_is(text, i + 1, "(") || word_is(text, i + 1, ":")
                                             ? function_around(l, span)
                                             : NULL;
        if (function && error_within(l->errors, function->span) &&
            is_cuda_call(text->words[i].text))
            add_gap(l, span, "this file", l->missing_header);
    }
}

static void search_file(Lowering *l, const char *path) {
    Text text = read_text(l, path);
    find_skipped_work(&text);
    bool has_work = unit_has_work(l) || holds_work(&text, 0, text.count), is_file_told = false;
    for (guint i = 0; i < l->errors->len; i++) {
        const ParseError *error = l->errors->pdata[i];
        Span span = error->gap.span;
        if (span.file != path || error->kind == ERROR_NO_HEADER ||
            has_gap_within(l, function_around(l, span)))
            continue;
        const char *loss = loss_from(&text, error, has_work);
        bool is_file = g_strcmp0(loss, "this file") == 0;
        if (loss && !(is_file && is_file_told))
            add_gap(l, span, loss, is_file ? &error->gap : explain_damage(l, span));
        is_file_told |= is_file;
    }
    if (path == l->unit->file && l->missing_header && !l->account->ledger->sought)
        find_lost_calls(&text);
}

void find_lost_code(Lowering *l) {
    g_autoptr(GHashTable) searched = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < l->errors->len; i++) {
        const char *path = ((const IrGap *)l->errors->pdata[i])->span.file;
        if (path && g_hash_table_add(searched, (void *)path))
            search_file(l, path);
    }
}

static void add_names(Lowering *l, GHashTable *names, GPtrArray *pending, CXCursor cursor) {
    size_t size;
    const char *start = text_of_extent(&l->source, cursor, &size);
    for (Lexer lexer = {start, 1}; lexer.at < start + size && *lexer.at;) {
        Token token = lexer_next(&lexer);
        g_autofree char *name = g_strndup(token.text, token.size);
        if (!lexer_is_name_part(*name) || g_hash_table_contains(names, name))
            continue;
        g_ptr_array_add(pending, arena_strdup(l->arena, name));
        g_hash_table_add(names, pending->pdata[pending->len - 1]);
    }
}

GHashTable *names_in_broken_code(Lowering *l) {
    GHashTable *names = arena_name_table(l->arena), *seen = arena_table(l->arena);
    GPtrArray *pending = arena_list(l->arena);
    for (guint i = 0; i < l->errors->len; i++) {
        const ParseError *error = l->errors->pdata[i];
        const FunctionExtent *function = function_around(l, error->gap.span);
        if (function && g_hash_table_add(seen, (void *)function))
            add_names(l, names, pending, function->cursor);
        else if (!function && error->gap.span.file == l->unit->file &&
                 error->kind != ERROR_NO_HEADER && g_hash_table_add(seen, NULL))
            add_names(l, names, pending, clang_getTranslationUnitCursor(l->source.parsed));
    }
    for (guint i = 0; i < pending->len; i++) {
        const CXCursor *macro = g_hash_table_lookup(l->named_globals, pending->pdata[i]);
        if (macro && macro->kind == CXCursor_MacroDefinition)
            add_names(l, names, pending, *macro);
        for (guint f = 0; f < l->function_extents->len; f++) {
            const FunctionExtent *function = &g_array_index(l->function_extents, FunctionExtent, f);
            if (function->is_template && g_str_equal(function->name, pending->pdata[i]))
                add_names(l, names, pending, function->cursor);
        }
    }
    return names;
}

// A statement that uses a broken member is dropped with no error. Between two statements there is
// otherwise nothing but a directive, or a macro that expands to nothing.
bool holds_dropped_code(Lowering *l, Span span) {
    if (!file_of(&l->source, span.file))
        return false;
    Tokens tokens = tokens_from_span(&l->source, l->body->arena, span);
    while (tokens_at(&tokens, ";") || tokens_at(&tokens, "{"))
        tokens_advance(&tokens);
    return lexer_is_name_part(*tokens.text) &&
           starts_within(span_of_range(&l->source, tokens.range), span) &&
           clang_getCursor(l->source.parsed, clang_getRangeStart(tokens.range)).kind !=
               CXCursor_MacroExpansion;
}
