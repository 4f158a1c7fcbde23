#include "lint/front/premises.h"

#include "lint/front/cache/layer.h"
#include "lint/front/compat/build_macros.h"
#include "lint/front/scan/header_guess.h"
#include "lint/front/scan/header_search.h"

static void append_line(GString *text, const char *line) {
    g_string_append_printf(text, "%s\n", line ? line : "");
}

static void append_search(GString *text, const Search *search) {
    const GPtrArray *lists[] = {search->quote_folders,   search->user_folders,
                                search->library_folders, search->vendor_folders,
                                search->toolkit_folders, search->default_folders};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        for (guint j = 0; j < lists[i]->len; j++)
            append_line(text, lists[i]->pdata[j]);
        append_line(text, NULL);
    }
    append_line(text, search->gcc_folder);
    // They say where an installed PyTorch is looked for.
    static const char *const variables[] = {"VIRTUAL_ENV", "CONDA_PREFIX", "PYTHONPATH"};
    for (size_t i = 0; i < G_N_ELEMENTS(variables); i++)
        append_line(text, g_getenv(variables[i]));
    g_string_append_printf(text, "%d %d %d\n", search->toolkit.version,
                           search->toolkit.default_target, search->toolkit.gcc_version);
}

char *premises_before_parse(SourceTree *sources, const char *file, const CompileFlags *flags) {
    GString *text = g_string_new("");
    append_line(text, file);
    append_line(text, g_getenv("C_INCLUDE_PATH")); // libclang reads it
    Arena *arena = arena_new();
    for (; flags; flags = flags->next) {
        g_autofree char *description = flags_describe(flags);
        append_line(text, description);
        append_search(text, search_new(arena, sources, file, flags));
    }
    arena_free(arena);
    return g_string_free(text, false);
}

static char *answer_now(SourceTree *sources, const char *question) {
    const char *subject = question + 1;
    switch ((Asked)*question) {
    case ASKED_CONTENT:
        return g_strdup(source_tree_digest(sources, subject));
    case ASKED_PRESENCE:
        return g_strdup(source_tree_has(sources, subject) ? "yes" : "no");
    case ASKED_NAMESAKES:
        return guess_list_namesakes(sources, subject);
    case ASKED_BUILD_MACROS:
        return build_macros_describe(subject);
    case ASKED_STAMP: {
        g_auto(GStrv) paths = g_strsplit(subject, "\n", -1);
        return g_strdup_printf("%" G_GUINT64_FORMAT,
                               (guint64)layer_stamp((const char **)paths, G_MAXINT64));
    }
    case ASKED_UNKNOWN:
        break;
    }
    return NULL;
}

void premises_start(SourceTree *sources) {
    sources->consulted = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

GVariant *premises_finish(SourceTree *sources) {
    g_autoptr(GHashTable) consulted = g_steal_pointer(&sources->consulted);
    // libclang reads the files for itself, so an edit meanwhile may have shown it other text.
    SourceTree *fresh = source_tree_new(sources->unsaved, sources->unsaved_count);
    GVariantBuilder list = G_VARIANT_BUILDER_INIT((const GVariantType *)"a(ayay)");
    bool is_sure = true;
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, consulted);
    for (char *question, *answer;
         g_hash_table_iter_next(&iterator, (void **)&question, (void **)&answer);) {
        is_sure &= *question != ASKED_UNKNOWN &&
                   (*question != ASKED_CONTENT ||
                    g_str_equal(answer, source_tree_digest(fresh, question + 1)));
        g_variant_builder_add(&list, "(^ay^ay)", question, answer);
    }
    source_tree_free(fresh);
    if (is_sure)
        return g_variant_builder_end(&list);
    g_variant_builder_clear(&list);
    return NULL;
}

static bool holds(SourceTree *sources, const char *question, const char *answer,
                  GHashTable *answers) {
    char *now = g_hash_table_lookup(answers, question);
    if (!now)
        g_hash_table_insert(answers, g_strdup(question), now = answer_now(sources, question));
    return g_strcmp0(now, answer) == 0;
}

// Stamps go last: they cost the most, and it is nearly always the user's text that has changed.
bool premises_hold(SourceTree *sources, GVariant *premises, GHashTable *answers) {
    for (int wants_stamps = 0; wants_stamps < 2; wants_stamps++) {
        GVariantIter iterator;
        g_variant_iter_init(&iterator, premises);
        for (const char *question, *answer;
             g_variant_iter_next(&iterator, "(^&ay^&ay)", &question, &answer);)
            if ((*question == ASKED_STAMP) == wants_stamps &&
                !holds(sources, question, answer, answers))
                return false;
    }
    return true;
}

void premises_list_absent(GVariant *premises, GPtrArray *paths) {
    GVariantIter iterator;
    g_variant_iter_init(&iterator, premises);
    for (const char *question, *answer;
         g_variant_iter_next(&iterator, "(^&ay^&ay)", &question, &answer);)
        if (*question == ASKED_PRESENCE && g_str_equal(answer, "no"))
            g_ptr_array_add(paths, (void *)g_intern_string(question + 1));
}
