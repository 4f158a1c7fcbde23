// The templates to instantiate: those that hold a kernel or a launch, and those that call them.
#include "lint/front/lower/lowering.h"

#include <string.h>

#include "lint/front/scan/lexer.h"

typedef struct {
    CXCursor cursor;
    const char *name;
    GHashTable *mentions;
    Trial *trial; // NULL if it leads to no wanted site
} Candidate;

static GHashTable *names_in(Lowering *l, CXCursor function) {
    GHashTable *names = arena_name_table(l->arena);
    size_t size;
    const char *start = text_of_extent(&l->source, function, &size);
    for (Lexer lexer = {start, 1}; lexer.at < start + size;) {
        Token token = lexer_next(&lexer);
        if (lexer_is_name_part(*token.text))
            g_hash_table_add(names, arena_printf(l->arena, "%.*s", (int)token.size, token.text));
    }
    return names;
}

static CXCursor with_class(CXCursor function) {
    CXCursor owner = clang_getCursorSemanticParent(function);
    return owner.kind == CXCursor_ClassTemplate ? owner : function;
}

// The user's templates by name; a method stands for its class, under the class's name.
static GHashTable *index_templates(Lowering *l) {
    GHashTable *index = arena_name_table(l->arena);
    for (guint i = 0; i < l->templates->len; i++) {
        CXCursor template = with_class(g_array_index(l->templates, CXCursor, i));
        if (!is_vendored_file(l, span_of_name(&l->source, template).file))
            g_hash_table_insert(index, take_string(l->arena, clang_getCursorSpelling(template)),
                                arena_copy(l->arena, &template, sizeof template));
    }
    return index;
}

// The function, and then the nearest of the templates that it leads to.
static GArray *templates_from(Lowering *l, CXCursor function, GHashTable *index) {
    enum { MOST_TEMPLATES = 64 };
    GArray *templates = g_array_new(false, false, sizeof(CXCursor));
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    CXCursor first = with_class(function);
    g_array_append_val(templates, first);
    g_hash_table_add(seen, declaration_key(first));
    for (guint i = 0; i < templates->len; i++) {
        size_t size;
        const char *start =
            text_of_extent(&l->source, g_array_index(templates, CXCursor, i), &size);
        for (Lexer lexer = {start, 1};
             lexer.at < start + size && templates->len < MOST_TEMPLATES;) {
            Token token = lexer_next(&lexer);
            // Only one that is given arguments can be given the caller's numbers.
            g_autofree char *name = *lexer.at == '<' ? g_strndup(token.text, token.size) : NULL;
            const CXCursor *callee = name ? g_hash_table_lookup(index, name) : NULL;
            if (callee && g_hash_table_add(seen, declaration_key(*callee)))
                g_array_append_vals(templates, callee, 1);
        }
    }
    return templates;
}

static const char *scope_of(Lowering *l, CXCursor function) {
    const char *text = "";
    for (CXCursor scope = function; clang_isDeclaration(scope.kind);
         scope = clang_getCursorSemanticParent(scope))
        if (scope.kind == CXCursor_Namespace && !clang_Cursor_isAnonymous(scope))
            text = arena_printf(l->account->arena, "using namespace %s; %s",
                                qualified_name(l->arena, scope), text);
    return text;
}

static Trial *new_trial(Lowering *l, CXCursor function, GHashTable *index, bool may_make_up) {
    Arena *arena = l->account->arena;
    Trial *trial = ARENA_NEW(arena, Trial);
    trial->extent = span_of_extent(&l->source, function);
    trial->key = arena_printf(arena, "%s:%d:%d", trial->extent.file, trial->extent.line,
                              trial->extent.column);
    trial->scope = scope_of(l, function);
    trial->callers = arena_list(arena);
    trial->is_class = function.kind == CXCursor_Constructor || function.kind == CXCursor_Destructor;
    trial->given = instances_in_settings(l, function, trial->is_class);
    trial->made_up = arena_list(arena);
    trial->is_named = trial->given->len > 0;
    if (trial->is_named)
        return trial;
    CXCursor named = trial->is_class ? clang_getCursorSemanticParent(function) : function;
    g_autoptr(GArray) templates = templates_from(l, function, index);
    trial->given = choose_instances(l, named, templates, false);
    if (may_make_up && !error_within(l->errors, trial->extent))
        trial->made_up = choose_instances(l, named, templates, true);
    return trial;
}

static bool calls(const Candidate *caller, const Candidate *callee) {
    return !g_str_equal(caller->name, callee->name) &&
           g_hash_table_contains(caller->mentions, callee->name);
}

// The templates of the main file, and of the files that hold the wanted ones.
static GPtrArray *list_candidates(Lowering *l, const GArray *wanted) {
    GHashTable *files = arena_table(l->arena);
    g_hash_table_add(files, (void *)l->unit->file);
    for (guint i = 0; i < wanted->len; i++)
        g_hash_table_add(
            files,
            (void *)span_of_name(&l->source, g_array_index(wanted, WantedTemplate, i).cursor).file);
    GPtrArray *candidates = arena_list(l->arena);
    for (guint i = 0; i < l->templates->len; i++) {
        CXCursor function = g_array_index(l->templates, CXCursor, i);
        if (!g_hash_table_contains(files, span_of_name(&l->source, function).file))
            continue;
        Candidate candidate = {function, take_string(l->arena, clang_getCursorSpelling(function)),
                               names_in(l, function), NULL};
        g_ptr_array_add(candidates, arena_copy(l->arena, &candidate, sizeof candidate));
    }
    return candidates;
}

static void add_with_callers(Lowering *l, const GPtrArray *candidates, Candidate *callee,
                             GHashTable *index, bool may_make_up) {
    if (callee->trial)
        return;
    callee->trial = new_trial(l, callee->cursor, index, may_make_up);
    g_ptr_array_add(l->account->trials, callee->trial);
    for (guint i = 0; i < candidates->len; i++) {
        Candidate *caller = candidates->pdata[i];
        if (!calls(caller, callee))
            continue;
        add_with_callers(l, candidates, caller, index, may_make_up);
        if (!calls(callee, caller))
            g_ptr_array_add(callee->trial->callers, caller->trial);
    }
}

void propose_trials(Lowering *l, const GArray *wanted) {
    l->account->trials = arena_list(l->account->arena);
    if (wanted->len == 0 || l->is_host_pass)
        return;
    const GPtrArray *candidates = list_candidates(l, wanted);
    GHashTable *index = index_templates(l);
    for (int may_make_up = 1; may_make_up >= 0; may_make_up--)
        for (guint i = 0; i < wanted->len * candidates->len; i++) {
            WantedTemplate template = g_array_index(wanted, WantedTemplate, i / candidates->len);
            Candidate *candidate = candidates->pdata[i % candidates->len];
            if (template.may_make_up == may_make_up &&
                clang_equalCursors(template.cursor, candidate->cursor))
                add_with_callers(l, candidates, candidate, index, may_make_up);
        }
}
