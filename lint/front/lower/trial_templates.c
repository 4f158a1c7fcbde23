// Chooses the templates to instantiate. One that calls another knows that one's arguments best, so
// the outermost go first.
#include "lint/front/lower/lowering.h"

#include <string.h>

#include "lint/front/scan/lexer.h"

typedef struct {
    CXCursor cursor;
    const char *name;
    GHashTable *mentions;
    bool is_wanted;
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

static Trial *new_trial(Lowering *l, CXCursor function) {
    Arena *arena = l->account->arena;
    Trial *trial = ARENA_NEW(arena, Trial);
    trial->extent = span_of_extent(&l->source, function);
    trial->key = arena_printf(arena, "%s:%d:%d", trial->extent.file, trial->extent.line,
                              trial->extent.column);
    trial->is_class = function.kind == CXCursor_Constructor || function.kind == CXCursor_Destructor;
    trial->choices = instances_in_settings(l, function, trial->is_class);
    if (trial->choices->len == 0)
        trial->choices = choose_instances(l, function, trial->is_class);
    return trial;
}

static bool is_open(const Lowering *l, const Candidate *candidate) {
    return candidate->trial && candidate->trial->choices->len > 0 &&
           !g_hash_table_contains(l->account->tried, candidate->trial->key);
}

static bool calls(const Candidate *caller, const Candidate *callee) {
    return !g_str_equal(caller->name, callee->name) &&
           g_hash_table_contains(caller->mentions, callee->name);
}

// The templates of the main file, and of the files that hold the wanted ones.
static GPtrArray *list_candidates(Lowering *l, const GArray *wanted) {
    GHashTable *files = arena_table(l->arena), *keys = arena_table(l->arena);
    g_hash_table_add(files, (void *)l->unit->file);
    for (guint i = 0; i < wanted->len; i++) {
        g_hash_table_add(files,
                         (void *)span_of_name(&l->source, g_array_index(wanted, CXCursor, i)).file);
        g_hash_table_add(keys, declaration_key(g_array_index(wanted, CXCursor, i)));
    }
    GPtrArray *candidates = arena_list(l->arena);
    for (guint i = 0; i < l->templates->len; i++) {
        CXCursor function = g_array_index(l->templates, CXCursor, i);
        if (!g_hash_table_contains(files, span_of_name(&l->source, function).file))
            continue;
        Candidate candidate = {function, take_string(l->arena, clang_getCursorSpelling(function)),
                               names_in(l, function),
                               g_hash_table_contains(keys, declaration_key(function)), NULL};
        candidate.trial = candidate.is_wanted ? new_trial(l, function) : NULL;
        g_ptr_array_add(candidates, arena_copy(l->arena, &candidate, sizeof candidate));
    }
    return candidates;
}

static void add_callers(Lowering *l, const GPtrArray *candidates, const Candidate *callee) {
    for (guint i = 0; i < candidates->len; i++) {
        Candidate *caller = candidates->pdata[i];
        if (!caller->trial && calls(caller, callee)) {
            caller->trial = new_trial(l, caller->cursor);
            add_callers(l, candidates, caller);
        }
    }
}

static bool has_open_caller(const Lowering *l, const GPtrArray *candidates, const Candidate *callee,
                            GHashTable *seen) {
    for (guint i = 0; i < candidates->len; i++) {
        Candidate *caller = candidates->pdata[i];
        if (caller->trial && calls(caller, callee) && g_hash_table_add(seen, caller) &&
            ((is_open(l, caller) && !calls(callee, caller)) ||
             has_open_caller(l, candidates, caller, seen)))
            return true;
    }
    return false;
}

void propose_trials(Lowering *l, const GArray *wanted) {
    l->account->trials = arena_list(l->account->arena);
    if (wanted->len == 0 || l->is_host_pass)
        return;
    const GPtrArray *candidates = list_candidates(l, wanted);
    for (guint i = 0; i < candidates->len; i++)
        if (((const Candidate *)candidates->pdata[i])->trial)
            add_callers(l, candidates, candidates->pdata[i]);
    for (guint i = 0; i < candidates->len; i++) {
        const Candidate *candidate = candidates->pdata[i];
        GHashTable *seen = arena_table(l->arena);
        g_hash_table_add(seen, (void *)candidate);
        if (is_open(l, candidate) && !has_open_caller(l, candidates, candidate, seen))
            g_ptr_array_add(l->account->trials, candidate->trial);
    }
    // Names alone can make a circle of callers.
    for (guint i = 0, chosen = l->account->trials->len; chosen == 0 && i < candidates->len; i++) {
        const Candidate *candidate = candidates->pdata[i];
        if (candidate->is_wanted && is_open(l, candidate))
            g_ptr_array_add(l->account->trials, candidate->trial);
    }
}
