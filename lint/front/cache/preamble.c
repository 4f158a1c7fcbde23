#include "lint/front/cache/preamble.h"

#include "lint/front/cache/layer_store.h"
#include "lint/front/cache/library_core.h"

#include <string.h>

typedef enum { TIER_PRELUDE, TIER_USUAL, TIER_CORE, TIER_COMMON, TIER_STANDARD, TIER_LIBRARY } Tier;

typedef struct {
    Arena *arena;
    const Search *search;
    const Dialect *dialect;
    const Scan *scan;
    PreambleOptions options;
    Preamble result;
    const ScanEvent *wants_core; // the #include that the core stands for; may be NULL
    ScanEvent core;
    const ScanEvent *wants_usual, *wants_common; // likewise
    GHashTable *held; // the names of the headers that the layers so far have read
} Chain;

// What one layer is made from.
typedef struct {
    Tier tier;
    GPtrArray *events;    // its headers, and every macro event that comes before one of them
    GHashTable *macros;   // the names in those events
    GHashTable *replayed; // those of them that its headers can see
} Recipe;

static bool has_prefix_among(const char *name, const char *const *prefixes) {
    for (; *prefixes; prefixes++)
        if (g_str_has_prefix(name, *prefixes))
            return true;
    return false;
}

// The headers of a tier that holds the same for every file; else NULL.
static const char *const *bundle_of(Tier tier) {
    return tier == TIER_USUAL ? usual_headers : tier == TIER_COMMON ? common_headers : NULL;
}

static bool belongs_in(const Chain *chain, const ScanEvent *event, Tier tier) {
    static const char *const endings[] = {".h", ".hh", ".hpp", ".hxx", ".cuh", NULL};
    static const char *const in_prelude[] = {"cuda_runtime.h",
                                             "cuda_runtime_api.h",
                                             "device_launch_parameters.h",
                                             "vector_types.h",
                                             "cmath",
                                             "cstdlib",
                                             "ctype.h",
                                             "limits.h",
                                             "math.h",
                                             "new",
                                             "stddef.h",
                                             "stdio.h",
                                             "stdlib.h",
                                             "string.h",
                                             "time.h",
                                             NULL};
    // These are meant to be read again at each #include.
    static const char *const unguarded[] = {"assert.h", "cassert", NULL};
    if (tier == TIER_CORE)
        return event == chain->wants_core;
    if (bundle_of(tier))
        return event == (tier == TIER_USUAL ? chain->wants_usual : chain->wants_common);
    const char *header = event->header, *dot = strrchr(header, '.');
    if ((event->follows_code && chain->options.keeps_order) || g_strv_contains(unguarded, header) ||
        (dot && !g_strv_contains(endings, dot)) || strchr(header, '>') ||
        g_strcmp0(header, chain->core.header) == 0 || g_hash_table_contains(chain->held, header) ||
        (chain->wants_usual && g_strv_contains(usual_headers, header)) ||
        (chain->wants_common && g_strv_contains(common_headers, header)) ||
        (chain->dialect->language == LANGUAGE_CUDA && g_strv_contains(in_prelude, header)))
        return false;
    return tier == (search_is_standard(header) && !search_library_has(chain->search, header)
                        ? TIER_STANDARD
                        : TIER_LIBRARY);
}

// Makes the macro visible to the layer, with the macros that it is defined by.
static void replay(Recipe *recipe, const char *name) {
    void *known;
    if (!g_hash_table_lookup_extended(recipe->macros, name, &known, NULL) ||
        !g_hash_table_add(recipe->replayed, known))
        return;
    for (guint i = 0; i < recipe->events->len; i++) {
        const Directive *directive = ((const ScanEvent *)recipe->events->pdata[i])->directive;
        if (g_strcmp0(directive->name, name) != 0)
            continue;
        const char *cursor = directive->text;
        for (char *used; (used = lexer_next_name(&cursor)); g_free(used))
            replay(recipe, used);
    }
}

// Only saves building the layer once to learn that its headers test the macro.
static bool is_surely_tested(const char *name, Tier tier) {
    static const char *const everywhere[] = {
        "_GLIBCXX_", "_FORTIFY_SOURCE", "_FILE_OFFSET_BITS", "_XOPEN_SOURCE", "_GNU_SOURCE", NULL};
    static const char *const libraries[] = {"__CUDA", "THRUST_", "CUB_", "CCCL_",
                                            "_CG_",   "EIGEN_",  NULL};
    return has_prefix_among(name, everywhere) ||
           (!bundle_of(tier) && tier != TIER_STANDARD && strcmp(name, "NDEBUG") == 0) ||
           ((tier == TIER_CORE || tier == TIER_LIBRARY) && has_prefix_among(name, libraries));
}

static Recipe recipe_for(Chain *chain, Tier tier) {
    // One prelude serves every target and mode of nvcc.
    static const char *const after_prelude[] = {"__CUDA", "CUDA_DOUBLE_MATH_FUNCTIONS", "__NVCC",
                                                "CUDA_API_PER_THREAD_DEFAULT_STREAM", NULL};
    Arena *arena = chain->arena;
    Recipe recipe = {tier, arena_list(arena), arena_name_table(arena), arena_name_table(arena)};
    guint count = 0;
    for (guint i = 0; i < chain->scan->events->len; i++) {
        ScanEvent *event = chain->scan->events->pdata[i];
        // A host pass may borrow the device's layers.
        if (event->is_from_flags && event->directive->kind == DIRECTIVE_UNDEF &&
            g_str_has_prefix(event->directive->name, "__CUDA_ARCH"))
            continue;
        bool is_needed = tier == TIER_PRELUDE
                             ? event->is_from_flags && !event->header &&
                                   !has_prefix_among(event->directive->name, after_prelude)
                             : event->header && belongs_in(chain, event, tier);
        if (is_needed || (tier != TIER_PRELUDE && !event->header))
            g_ptr_array_add(recipe.events, tier == TIER_CORE && is_needed ? &chain->core : event);
        if (is_needed)
            count = recipe.events->len;
    }
    g_ptr_array_set_size(recipe.events, (gint)count);
    for (guint i = 0; i < count; i++) {
        const ScanEvent *event = recipe.events->pdata[i];
        if (!event->header)
            g_hash_table_add(recipe.macros, (void *)event->directive->name);
    }
    for (guint i = 0; i < count; i++) {
        const ScanEvent *event = recipe.events->pdata[i];
        if (!event->header && is_surely_tested(event->directive->name, tier))
            replay(&recipe, event->directive->name);
    }
    return recipe;
}

static int compare_headers(const void *a, const void *b) {
    return strcmp((*(const ScanEvent *const *)a)->header, (*(const ScanEvent *const *)b)->header);
}

// The events that the layer's text holds, one to a line.
static GPtrArray *lines_of(Arena *arena, const Recipe *recipe) {
    GPtrArray *lines = arena_list(arena);
    for (guint i = 0; i < recipe->events->len; i++) {
        ScanEvent *event = recipe->events->pdata[i];
        if (event->header || g_hash_table_contains(recipe->replayed, event->directive->name))
            g_ptr_array_add(lines, event);
    }
    // Their order means nothing, and one order lets more files share the layer.
    if (recipe->tier == TIER_STANDARD && g_hash_table_size(recipe->replayed) == 0)
        g_ptr_array_sort(lines, compare_headers);
    return lines;
}

// Macros are put back afterwards, since the user's own lines will define them again.
static const char *text_of(Arena *arena, Tier tier, const GPtrArray *lines) {
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GString) restore = g_string_new(NULL);
    for (guint i = 0; i < lines->len; i++) {
        const ScanEvent *event = lines->pdata[i];
        const Directive *directive = event->directive;
        for (const char *const *header = bundle_of(tier); event->header && header && *header;
             header++)
            g_string_append_printf(text, "#include <%s>\n", *header);
        if (event->header && !bundle_of(tier))
            g_string_append_printf(text, "#include <%s>\n", event->header);
        if (event->header)
            continue;
        g_string_append_printf(text, "#pragma push_macro(\"%s\")\n#%s %s%s\n", directive->name,
                               directive->kind == DIRECTIVE_DEFINE ? "define" : "undef",
                               directive->name, directive->text);
        g_string_append_printf(restore, "#pragma pop_macro(\"%s\")\n", directive->name);
    }
    return arena_printf(arena, "%s%s%s", text->str,
                        tier == TIER_PRELUDE ? "#include <" PRELUDE_HEADER ">\n" : "",
                        restore->str);
}

static ScanEvent *header_on_line(const GPtrArray *lines, int line) {
    for (guint i = 0; i < lines->len; i++) {
        ScanEvent *event = lines->pdata[i];
        line -= event->header ? 1 : 2;
        if (line == 0 && event->header)
            return event;
    }
    return NULL;
}

static Layer *get_layer(Chain *chain, Tier tier, const char *text) {
    Arena *arena = chain->arena;
    const Search *search = chain->search;
    bool has_libraries = tier == TIER_CORE || tier == TIER_LIBRARY;
    Invocation *invocation = invocation_new(arena, search, chain->dialect,
                                            has_libraries ? REACH_LIBRARIES : REACH_TOOLKIT);
    if (chain->result.path)
        invocation_add(invocation, "-include-pch", chain->result.path);
    GPtrArray *watched = arena_list(arena);
    g_ptr_array_add(watched, "/usr/include/c++"); // a new GCC's library takes over
    g_ptr_array_extend(watched, search->toolkit_folders, NULL, NULL);
    g_ptr_array_extend(watched, search->default_folders, NULL, NULL);
    if (has_libraries)
        g_ptr_array_extend(watched, search->library_folders, NULL, NULL);
    Layer *layer = chain->options.use_cache ? store_get(arena, invocation, text, watched) : NULL;
    if (layer)
        return layer;
    // Nothing that rests on a layer in memory can be stored.
    chain->options.use_cache = false;
    return layer_build(arena, invocation, text, watched, NULL);
}

// Files whose lists differ only in headers that a lower layer has read then share the next one.
static void note_held(Chain *chain, const char *path) {
    const char *versioned = strstr(path, "/c++/"), *cccl = strstr(path, "/include/cccl/"),
               *plain = g_strrstr(path, "/include/");
    const char *slash = versioned ? strchr(versioned + strlen("/c++/"), '/')
                        : cccl    ? cccl + strlen("/include/cccl")
                        : plain   ? plain + strlen("/include")
                                  : NULL;
    if (slash)
        g_hash_table_add(chain->held, (void *)(slash + 1));
}

static void accept_layer(Chain *chain, Tier tier, const Layer *layer, const GPtrArray *lines) {
    chain->result.path = layer->path;
    for (const char **input = layer->inputs; *input; input++)
        note_held(chain, *input);
    for (guint i = 0; i < lines->len; i++) {
        const ScanEvent *event = lines->pdata[i];
        if (event->directive->kind != DIRECTIVE_UNDEF && !event->is_from_flags)
            g_ptr_array_add(chain->result.assumed, (void *)event->directive);
        chain->result.has_late_header |= event->header && (event->follows_code || bundle_of(tier));
    }
    for (const char **name = layer->tested; tier != TIER_PRELUDE && *name; name++)
        g_hash_table_add(chain->result.tested, (void *)*name);
}

static bool has_header(const GPtrArray *lines) {
    for (guint i = 0; i < lines->len; i++)
        if (((const ScanEvent *)lines->pdata[i])->header)
            return true;
    return false;
}

// A library's `#include <config.h>` finds the user's first, and layers are built without those.
static bool wants_users_header(const Search *search, const Layer *layer) {
    for (const char **name = layer->tested; *name; name++)
        if (**name == '<' && search_user_has(search, *name + 1))
            return true;
    return false;
}

// Builds the layer without the user's macros, then with those that its headers turn out to test.
static bool add_layer(Chain *chain, Tier tier) {
    Recipe recipe = recipe_for(chain, tier);
    for (;;) {
        const GPtrArray *lines = lines_of(chain->arena, &recipe);
        if (tier != TIER_PRELUDE && !has_header(lines))
            return true;
        const Layer *layer = get_layer(chain, tier, text_of(chain->arena, tier, lines));
        if (!layer) {
            source_tree_note(chain->search->sources, ASKED_UNKNOWN, "", "");
            return false;
        }
        source_tree_note_stamp(chain->search->sources, layer->inputs, layer->input_stamp);
        if (wants_users_header(chain->search, layer))
            return false;
        guint before = g_hash_table_size(recipe.replayed);
        for (const char **name = layer->tested; *name; name++)
            replay(&recipe, *name);
        if (g_hash_table_size(recipe.replayed) > before)
            continue;
        if (!layer->failed_line) {
            accept_layer(chain, tier, layer, lines);
            return true;
        }
        // The main parse reads that header: it may find what is missing, and else can name it.
        if (bundle_of(tier) ||
            !g_ptr_array_remove(recipe.events, header_on_line(lines, layer->failed_line)))
            return false;
    }
}

static void choose_core(Chain *chain) {
    if (chain->options.keeps_order)
        return;
    if (chain->dialect->language != LANGUAGE_C)
        chain->wants_usual = usual_headers_choose(chain->search, chain->scan);
    if (chain->wants_usual)
        chain->wants_common = common_headers_choose(chain->search, chain->scan);
    chain->wants_core = library_core_choose(chain->search, chain->scan, &chain->core.header);
    if (!chain->wants_core)
        return;
    chain->core.directive = chain->wants_core->directive;
    // It may declare more than the file asks for, and so clash with the file as a late header may.
    chain->core.follows_code = true;
}

Preamble preamble_prepare(Arena *arena, const Search *search, const Dialect *dialect,
                          const Scan *scan, PreambleOptions options) {
    Chain chain = {arena,
                   search,
                   dialect,
                   scan,
                   options,
                   .result = {.assumed = arena_list(arena), .tested = arena_name_table(arena)},
                   .held = arena_name_table(arena)};
    choose_core(&chain);
    if ((dialect->language != LANGUAGE_CUDA || add_layer(&chain, TIER_PRELUDE)) &&
        add_layer(&chain, TIER_USUAL) && add_layer(&chain, TIER_CORE) &&
        add_layer(&chain, TIER_COMMON) && add_layer(&chain, TIER_STANDARD))
        add_layer(&chain, TIER_LIBRARY);
    return chain.result;
}
