#include "lint/front/parse/probe.h"

#include <string.h>

// libclang keeps a preamble only for a main file that exists.
#define PROBE_FILE "/dev/null"

struct Probe {
    Arena *arena;
    Invocation *invocation;
    CXIndex index;
    CXTranslationUnit parsed;
    const char *include; // of the file, which libclang keeps as a precompiled preamble
};

Probe *probe_new(const Plan *plan, const Scan *scan) {
    Arena *arena = arena_new();
    Preamble preamble;
    CXIndexOptions options = {
        .Size = sizeof options, .ExcludeDeclarationsFromPCH = 1, .StorePreamblesInMemory = 1};
    const char *file = plan->search->main_file;
    Probe probe = {arena, plan_invocation(arena, plan, scan, plan->use_cache, &preamble),
                   arena_adopt(arena, clang_createIndexWithOptions(&options), clang_disposeIndex),
                   NULL,
                   strchr(file, '"') ? arena_printf(arena, "#include <%s>\n;", file)
                                     : arena_printf(arena, "#include \"%s\"\n;", file)};
    invocation_add(probe.invocation, "-fpch-instantiate-templates", NULL);
    return arena_copy(arena, &probe, sizeof probe);
}

CXTranslationUnit probe_compile(Probe *probe, const char *text) {
    Invocation *invocation = probe->invocation;
    text = arena_printf(probe->arena, "%s%s", probe->include, text);
    invocation_add_file(invocation, PROBE_FILE, text, strlen(text));
    if (!probe->parsed)
        probe->parsed =
            invocation_parse(invocation, probe->index, PROBE_FILE,
                             CXTranslationUnit_Incomplete | CXTranslationUnit_PrecompiledPreamble |
                                 CXTranslationUnit_CreatePreambleOnFirstParse);
    else if (!invocation_reparse(invocation, probe->parsed))
        clang_disposeTranslationUnit(g_steal_pointer(&probe->parsed));
    g_array_set_size(invocation->files, invocation->files->len - 1);
    return probe->parsed;
}

void probe_free(Probe *probe) {
    clang_disposeTranslationUnit(probe->parsed);
    arena_free(probe->arena);
}
