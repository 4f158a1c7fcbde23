#include "lint/front/compat/respell.h"

#include "lint/front/clang/parse_errors.h"

#define BOTH_SIDES " __host__ __device__ "

typedef struct {
    const Source *source;
    size_t offset, size;
    const char *text;
} TextEdit;

typedef struct {
    Arena *arena;
    CXTranslationUnit parsed;
    SourceTree *sources;
    const GPtrArray *applied; // to the text that was parsed; may be NULL
    GPtrArray *edits;
    GHashTable *keyworded; // the sources that have got `template` everywhere
} Finder;

// From the text that was parsed back to the source's own.
static size_t offset_in_source(const Finder *finder, const Source *source, size_t offset) {
    for (guint i = finder->applied ? finder->applied->len : 0; i-- > 0;) {
        const TextEdit *edit = finder->applied->pdata[i];
        if (edit->source == source && edit->offset < offset)
            offset =
                MAX(offset + edit->size, edit->offset + strlen(edit->text)) - strlen(edit->text);
    }
    return offset;
}

// An empty edit at the place; it has no source if that is not in a file of the user's.
static TextEdit edit_at(const Finder *finder, CXSourceLocation location) {
    CXFile file;
    unsigned offset;
    clang_getSpellingLocation(location, &file, NULL, NULL, &offset);
    const char *name = invocation_file_name(file);
    const Source *source = name && !clang_Location_isInSystemHeader(location)
                               ? source_tree_read(finder->sources, name)
                               : NULL;
    size_t own = offset_in_source(finder, source, offset);
    return (TextEdit){source && own < source->size ? source : NULL, own, 0, ""};
}

static void add_edit(Finder *finder, TextEdit edit) {
    // Each instance of a template repeats its errors.
    for (guint i = 0; i < finder->edits->len; i++) {
        const TextEdit *known = finder->edits->pdata[i];
        if (known->source == edit.source && known->offset == edit.offset &&
            g_str_equal(known->text, edit.text))
            return;
    }
    g_ptr_array_add(finder->edits, arena_copy(finder->arena, &edit, sizeof edit));
}

// nvcc lets a __shared__ variable have a constructor, and does not run it.
static void respell_shared(Finder *finder, CXSourceLocation variable) {
    TextEdit edit = edit_at(finder, variable);
    if (!edit.source)
        return;
    const char *text = edit.source->text;
    const char *keyword = g_strrstr_len(text, (gssize)edit.offset, "__shared__");
    if (keyword && !memchr(keyword, ';', (size_t)(text + edit.offset - keyword)))
        add_edit(finder, (TextEdit){edit.source, (size_t)(keyword - text), strlen("__shared__"),
                                    "__SHARED__"});
}

// bytes + i, where `bytes` is a void *
static void cast_to_bytes(Finder *finder, CXDiagnostic error) {
    TextEdit sign = edit_at(finder, clang_getDiagnosticLocation(error));
    for (unsigned i = 0; sign.source && i < clang_getDiagnosticNumRanges(error); i++) {
        TextEdit edit = edit_at(finder, clang_getRangeStart(clang_getDiagnosticRange(error, i)));
        const char *text = sign.source->text, *mark = text + sign.offset;
        if (edit.source != sign.source)
            continue;
        const char *cast = g_strrstr_len(text, (gssize)edit.offset, "static_cast<");
        if (cast && cast + strcspn(cast, "(") + 1 == text + edit.offset)
            add_edit(finder, (TextEdit){edit.source, (size_t)(cast - text), strlen("static"),
                                        "reinterpret"});
        if (mark[1] == mark[0] && sign.offset > edit.offset) {
            add_edit(finder, (TextEdit){edit.source, sign.offset, 0, ")"});
            edit.text = "((char *&)";
        } else {
            edit.text = mark[1] == '=' || mark[1] == mark[0] ? "(char *&)" : "(char *)";
        }
        add_edit(finder, edit);
    }
}

// sum = {}; where `sum` is a half2, whose assignments take several types
static void name_type_of_braces(Finder *finder, CXSourceLocation sign, const char *message) {
    TextEdit edit = edit_at(finder, sign);
    const char *type = strstr(message, "operand types '");
    if (!edit.source || !type || edit.source->text[edit.offset] != '=')
        return;
    type += strlen("operand types '");
    edit.offset++;
    edit.text = arena_printf(finder->arena, "%.*s", (int)strcspn(type, "'"), type);
    add_edit(finder, edit);
}

static bool may_lack_template_keyword(const char *message) {
    return strstr(message, "'template' keyword") || g_str_equal(message, "expected expression") ||
           g_str_has_prefix(message, "reference to non-static member function must be called") ||
           g_str_has_prefix(message, "reference to overloaded function could not be resolved") ||
           strstr(message, "<overloaded function type>") ||
           g_str_has_prefix(message, "expected '(' for function-style cast");
}

static void add_keywords_at(Finder *finder, const Source *source, const char *opener, size_t start,
                            size_t end) {
    g_autofree char *pattern = g_strconcat(
        opener, "\\K(?!template\\b)[A-Za-z_]\\w*(<(?:[^<>;&|]++|(?1))*+>)\\s*(\\(|::|<<<)", NULL);
    g_autoptr(GRegex) call = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match_full(call, source->text, (gssize)end, (int)start, 0, &match, NULL);
    for (int at; g_match_info_matches(match) && g_match_info_fetch_pos(match, 0, &at, NULL);
         g_match_info_next(match, NULL))
        add_edit(finder, (TextEdit){source, (size_t)at, 0, "template "});
}

// Reduce(storage).Sum<4>(values)
// nvcc looks the member up when it has the type. One such error hides others, and the keyword is
// harmless where it is not needed, so every such call of the file gets it.
static void add_template_keywords(Finder *finder, CXSourceLocation location) {
    TextEdit edit = edit_at(finder, location);
    if (!edit.source)
        return;
    const char *text = edit.source->text, *line = memrchr(text, '\n', edit.offset);
    add_keywords_at(finder, edit.source, "::", line ? (size_t)(line - text) : 0,
                    edit.offset + strcspn(text + edit.offset, ";{"));
    if (g_hash_table_add(finder->keyworded, (void *)edit.source))
        add_keywords_at(finder, edit.source, "(?:[\\w)\\]]\\s*\\.|->)", 0, edit.source->size);
}

// GCC lets an array of variable length have an initializer. It is blanked, if it is on one line.
static void drop_initializer(Finder *finder, CXSourceLocation array) {
    TextEdit edit = edit_at(finder, array);
    if (!edit.source)
        return;
    const char *start = edit.source->text + edit.offset;
    start += strcspn(start, "={;\n");
    size_t size = strcspn(start, "};\n") + 1;
    if (strchr("={", *start) && start[size - 1] == '}')
        add_edit(finder, (TextEdit){edit.source, (size_t)(start - edit.source->text), size,
                                    arena_printf(finder->arena, "%*s", (int)size, "")});
}

// Where a keyword can join the declaration whose name is at `name`. That is just after the token
// before it, mostly on an earlier line, so that no column moves.
static const char *start_of_declaration(const char *text, const char *name) {
    Lexer lexer = {text, 1};
    const char *start = NULL;
    bool is_in_directive = false;
    int angles = 0; // open in `template <...>`
    for (Token previous = {text, 0};;) {
        bool starts_line = lexer_skip_blanks(&lexer) || !previous.size;
        if (starts_line)
            is_in_directive = *lexer.at == '#';
        if (!start && !is_in_directive)
            start = lexer.at;
        if (lexer.at >= name)
            return is_in_directive ? NULL : start;
        Token token = lexer_take(&lexer);
        bool is_in_head = angles > 0 || token_is(previous, "template");
        if (is_in_directive)
            start = start && start == previous.text + previous.size ? NULL : start;
        else if (is_in_head && (token_is(token, "<") || token_is(token, ">")))
            angles += token_is(token, "<") ? 1 : -1;
        bool is_label = token_is(token, ":") &&
                        (token_is(previous, "public") || token_is(previous, "protected") ||
                         token_is(previous, "private"));
        if (!is_in_directive && (strchr(";{}\"", *token.text) || token_is(token, "template") ||
                                 is_label || (is_in_head && token_is(token, ">"))))
            start = lexer.at;
        previous = token;
    }
}

static void add_keywords(Finder *finder, CXSourceLocation name, const char *keywords) {
    TextEdit edit = edit_at(finder, name);
    const char *start =
        edit.source ? start_of_declaration(edit.source->text, edit.source->text + edit.offset)
                    : NULL;
    if (start)
        add_edit(finder, (TextEdit){edit.source, (size_t)(start - edit.source->text), 0, keywords});
}

enum { SIDE_HOST = 1, SIDE_DEVICE = 2, SIDE_KERNEL = 4 };

static enum CXChildVisitResult note_side(CXCursor cursor, CXCursor parent, CXClientData sides) {
    (void)parent;
    *(int *)sides |= cursor.kind == CXCursor_CUDAHostAttr     ? SIDE_HOST
                     : cursor.kind == CXCursor_CUDADeviceAttr ? SIDE_DEVICE
                     : cursor.kind == CXCursor_CUDAGlobalAttr ? SIDE_KERNEL
                                                              : 0;
    return CXChildVisit_Continue;
}

// nvcc merges the keywords of a function's declarations; to clang they make different functions.
// The error's last note points at the earlier declaration.
static void match_sides(Finder *finder, CXDiagnostic error, const char *message) {
    CXDiagnosticSet notes = clang_getChildDiagnostics(error);
    if (!notes || clang_getNumDiagnosticsInSet(notes) == 0)
        return;
    CXSourceLocation later = clang_getDiagnosticLocation(error);
    CXSourceLocation earlier = clang_getDiagnosticLocation(
        clang_getDiagnosticInSet(notes, clang_getNumDiagnosticsInSet(notes) - 1));
    int sides = 0;
    clang_visitChildren(clang_getCursor(finder->parsed, earlier), note_side, &sides);
    if ((sides & SIDE_KERNEL) || g_str_has_prefix(message, "__global__")) {
        add_keywords(finder, sides & SIDE_KERNEL ? later : earlier, " __global__ ");
    } else if (sides == SIDE_DEVICE && !g_str_has_prefix(message, "__host__ __device__")) {
        add_keywords(finder, later, " __device__ ");
    } else {
        add_keywords(finder, later, BOTH_SIDES);
        if (sides != (SIDE_HOST | SIDE_DEVICE))
            add_keywords(finder, earlier, BOTH_SIDES);
    }
}

static bool may_be_about_sides(const char *message) {
    return strstr(message, "' cannot overload __") ||
           g_str_has_prefix(message, "out-of-line definition of") ||
           g_str_has_prefix(message, "explicit instantiation of") ||
           g_str_has_prefix(message,
                            "no function template matches function template specialization");
}

static int last_first(const void *a, const void *b) {
    const TextEdit *left = *(const TextEdit *const *)a, *right = *(const TextEdit *const *)b;
    return (left->offset < right->offset) - (left->offset > right->offset);
}

GPtrArray *respell_find(Arena *arena, CXTranslationUnit parsed, SourceTree *sources,
                        const GPtrArray *applied) {
    Finder finder = {arena, parsed, sources, applied, arena_list(arena), arena_table(arena)};
    if (applied)
        g_ptr_array_extend(finder.edits, (GPtrArray *)applied, NULL, NULL);
    CXDiagnosticSet all = clang_getDiagnosticSetFromTU(parsed);
    for (unsigned i = 0; i < clang_getNumDiagnosticsInSet(all); i++) {
        CXDiagnostic error = clang_getDiagnosticInSet(all, i);
        if (!errors_is_damage(error))
            continue;
        CXString spelling = clang_getDiagnosticSpelling(error);
        const char *message = clang_getCString(spelling);
        if (g_str_has_prefix(message, "initialization is not supported for __shared__"))
            respell_shared(&finder, clang_getDiagnosticLocation(error));
        else if (g_str_has_prefix(message, "arithmetic on") && strstr(message, " to void"))
            cast_to_bytes(&finder, error);
        else if (may_lack_template_keyword(message))
            add_template_keywords(&finder, clang_getDiagnosticLocation(error));
        else if (g_str_has_prefix(message, "variable-sized object may not be initialized"))
            drop_initializer(&finder, clang_getDiagnosticLocation(error));
        else if (g_str_has_prefix(message, "use of overloaded operator '=' is ambiguous") &&
                 g_str_has_suffix(message, " and 'void')"))
            name_type_of_braces(&finder, clang_getDiagnosticLocation(error), message);
        else if (may_be_about_sides(message))
            match_sides(&finder, error, message);
        clang_disposeString(spelling);
    }
    g_ptr_array_sort(finder.edits, last_first);
    return finder.edits->len > (applied ? applied->len : 0) ? finder.edits : NULL;
}

GPtrArray *respell_append(Arena *arena, const GPtrArray *edits, const Source *source,
                          const char *text) {
    GPtrArray *all = arena_list(arena);
    g_ptr_array_add(
        all, arena_copy(arena, &(TextEdit){source, source->size, 0, text}, sizeof(TextEdit)));
    if (edits)
        g_ptr_array_extend(all, (GPtrArray *)edits, NULL, NULL);
    return all;
}

// The directive as `#if 1` or `#elif 0`, in as many bytes and lines.
static TextEdit forced_condition(Arena *arena, const Source *source, const Directive *directive,
                                 bool value) {
    const char *end = directive->start + strcspn(directive->start, "\n");
    for (int line = directive->line; line < directive->end_line && *end; line++)
        end += 1 + strcspn(end + 1, "\n");
    char *text = arena_printf(arena, "%.*s", (int)(end - directive->start), directive->start);
    g_strcanon(text, "\n", ' ');
    g_autofree char *words =
        g_strdup_printf("#%s %d", directive->kind == DIRECTIVE_IF ? "if" : "elif", value);
    for (size_t i = 0; words[i] && text[i] == ' '; i++)
        text[i] = words[i];
    return (TextEdit){source, (size_t)(directive->start - source->text), strlen(text), text};
}

GPtrArray *respell_force(Arena *arena, const GPtrArray *edits, const Scan *scan) {
    Finder finder = {.arena = arena, .edits = arena_list(arena)};
    for (guint i = 0; i < scan->sources->len && g_hash_table_size(scan->forced) > 0; i++) {
        const Source *source = scan->sources->pdata[i];
        for (const Directive *at = source->directives;
             at < source->directives + source->directive_count; at++)
            if (g_hash_table_contains(scan->forced, at))
                add_edit(&finder, forced_condition(arena, source, at, scan_is_live(scan, at)));
    }
    if (edits)
        g_ptr_array_extend(finder.edits, (GPtrArray *)edits, NULL, NULL);
    return finder.edits;
}

void respell_apply(Invocation *invocation, const GPtrArray *edits) {
    g_autoptr(GHashTable) texts = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < edits->len; i++) {
        const TextEdit *edit = edits->pdata[i];
        GString *text = g_hash_table_lookup(texts, edit->source);
        if (!text) {
            text = g_string_new(edit->source->text);
            g_hash_table_insert(texts, (void *)edit->source, text);
        }
        g_string_erase(text, (gssize)edit->offset, (gssize)edit->size);
        g_string_insert(text, (gssize)edit->offset, edit->text);
    }
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, texts);
    for (void *source, *value; g_hash_table_iter_next(&iterator, &source, &value);) {
        char *text = arena_adopt(invocation->arena, g_string_free(value, false), g_free);
        invocation_add_file(invocation, ((const Source *)source)->file, text, strlen(text));
    }
}
