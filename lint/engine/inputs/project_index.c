#include "lint/engine/inputs/project_index.h"

#include <stdlib.h>
#include <string.h>

#include "lint/engine/config/file_paths.h"
#include "lint/engine/config/project.h"
#include "lint/engine/inputs/folder_walk.h"
#include "lint/front/cache/layer.h"

// A folder that nothing marks as a project may hold anything, and is not searched deep.
enum { UNMARKED_DEPTH = 3 };

typedef struct {
    guint64 stamp; // 0 if it cannot be trusted by a later run
    const guint32 *codes;
    gsize count;
} Names;

// What is kept under one key of the store.
typedef struct {
    GHashTable *names; // by file
    bool has_changed;
} Shelf;

struct ProjectIndex {
    Run *run;
    GHashTable *files_below;     // by folder
    GHashTable *root_of;         // by folder
    GHashTable *shelves;         // by root
    GHashTable *names;           // by file: those that are current
    GHashTable *callers_of_cuda; // a set of files, for each list of files
    GHashTable *includers;       // a set of files, by file
    GHashTable *header_users;    // a set of files, by a text that names the question
    bool keeps_excluded;
};

typedef struct {
    const char *root;
    const Project *project;
    bool is_marked;
} Bounds;

ProjectIndex *project_index_new(Run *run) {
    Arena *arena = run->arena;
    ProjectIndex index = {.run = run,
                          .files_below = arena_table(arena),
                          .root_of = arena_table(arena),
                          .shelves = arena_table(arena),
                          .names = arena_table(arena),
                          .callers_of_cuda = arena_table(arena),
                          .header_users = arena_name_table(arena),
                          .includers = arena_table(arena)};
    return arena_copy(arena, &index, sizeof index);
}

ProjectIndex *project_index_with_excluded(const ProjectIndex *index) {
    ProjectIndex *wider = project_index_new(index->run);
    wider->shelves = index->shelves;
    wider->names = index->names;
    wider->keeps_excluded = true;
    return wider;
}

static const char *root_of(ProjectIndex *index, const char *folder) {
    if (!g_hash_table_contains(index->root_of, folder))
        g_hash_table_insert(index->root_of, (void *)folder, (void *)path_project_root(folder));
    return g_hash_table_lookup(index->root_of, folder);
}

static bool is_out_of_bounds(void *context, const char *path) {
    const Bounds *bounds = context;
    int depth = 0;
    for (const char *rest = path_below(bounds->root, path); rest && *rest; rest++)
        depth += *rest == '/';
    return (!bounds->is_marked && depth >= UNMARKED_DEPTH) ||
           (bounds->project && settings_excludes(bounds->project->settings, path));
}

static bool is_common_ground(const char *folder) {
    return g_str_equal(folder, "/") || g_str_equal(folder, g_get_home_dir()) ||
           g_str_equal(folder, g_get_tmp_dir());
}

static GPtrArray *list_below(ProjectIndex *index, const char *folder, const char *from) {
    const char *root = root_of(index, from);
    Bounds bounds = {root, index->keeps_excluded ? NULL : project_of_folder(index->run, from),
                     path_is_marked_root(root)};
    g_autoptr(GPtrArray) found =
        walk_folder(folder, &(WalkOptions){.is_recursive = !is_common_ground(folder),
                                           .context = &bounds,
                                           .skips_folder = is_out_of_bounds});
    GPtrArray *files = arena_list(index->run->arena);
    for (guint i = 0; i < found->len; i++)
        if (!bounds.project || !settings_excludes(bounds.project->settings, found->pdata[i]))
            g_ptr_array_add(files, found->pdata[i]);
    return files;
}

const GPtrArray *project_index_around(ProjectIndex *index, const char *file, int height) {
    const char *from = path_folder(file), *folder = from;
    for (; height > 0; height--, folder = path_folder(folder))
        if (folder == root_of(index, from) || is_common_ground(path_folder(folder)))
            return NULL;
    if (!g_hash_table_contains(index->files_below, folder))
        g_hash_table_insert(index->files_below, (void *)folder, list_below(index, folder, from));
    return g_hash_table_lookup(index->files_below, folder);
}

const GPtrArray *project_index_files(ProjectIndex *index, const char *file) {
    const char *folder = path_folder(file), *root = root_of(index, folder);
    int height = 0;
    for (; folder != root && !is_common_ground(path_folder(folder)); height++)
        folder = path_folder(folder);
    return project_index_around(index, file, height);
}

static const char *shelf_key(const ProjectIndex *index, const char *root) {
    return arena_printf(index->run->arena, "names %s", root);
}

static void load_shelf(ProjectIndex *index, Shelf *shelf, const char *root) {
    Run *run = index->run;
    g_autoptr(GVariant) stored =
        run->store ? result_store_get(run->store, shelf_key(index, root)) : NULL;
    GVariant *files = stored ? g_variant_lookup_value(stored, "files", NULL) : NULL;
    if (!files)
        return;
    GVariantIter iterator;
    g_variant_iter_init(&iterator, arena_adopt(run->arena, files, (GDestroyNotify)g_variant_unref));
    const char *file;
    GVariant *codes;
    for (Names names = {0};
         g_variant_iter_next(&iterator, "(^&ayt@au)", &file, &names.stamp, &codes);
         g_variant_unref(codes)) {
        names.codes = g_variant_get_fixed_array(codes, &names.count, sizeof(guint32));
        g_hash_table_insert(shelf->names, (void *)g_intern_string(file),
                            arena_copy(run->arena, &names, sizeof names));
    }
}

static Shelf *shelf_of(ProjectIndex *index, const char *file) {
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, index->shelves);
    for (void *root, *shelf; g_hash_table_iter_next(&iterator, &root, &shelf);)
        if (path_below(root, file))
            return shelf;
    const char *root = root_of(index, path_folder(file));
    Shelf *shelf = ARENA_NEW(index->run->arena, Shelf);
    shelf->names = arena_table(index->run->arena);
    g_hash_table_insert(index->shelves, (void *)root, shelf);
    load_shelf(index, shelf, root);
    return shelf;
}

static Names *read_names(Run *run, const char *file, guint64 stamp) {
    g_autoptr(GBytes) text = run_read(run, file);
    GArray *codes = arena_adopt(run->arena, scan_name_codes(text), (GDestroyNotify)g_array_unref);
    Names names = {stamp, (const guint32 *)codes->data, codes->len};
    return arena_copy(run->arena, &names, sizeof names);
}

static const Names *names_of(ProjectIndex *index, const char *file) {
    Names *names = g_hash_table_lookup(index->names, file);
    if (names)
        return names;
    Shelf *shelf = shelf_of(index, file);
    guint64 stamp = run_has_buffer(index->run, file)
                        ? 0
                        : layer_stamp((const char *[]){file, NULL},
                                      g_get_real_time() - CLOCK_TICK_MICROSECONDS);
    names = g_hash_table_lookup(shelf->names, file);
    if (!names || !stamp || names->stamp != stamp) {
        names = read_names(index->run, file, stamp);
        if (stamp) {
            g_hash_table_insert(shelf->names, (void *)file, names);
            shelf->has_changed = true;
        }
    }
    g_hash_table_insert(index->names, (void *)file, names);
    return names;
}

bool project_index_has(ProjectIndex *index, const char *file, NameUse use, const char *name) {
    const Names *names = names_of(index, file);
    guint32 code = scan_name_code(use, name);
    return names->count > 0 &&
           bsearch(&code, names->codes, names->count, sizeof code, scan_compare_codes);
}

bool project_index_is_cuda(ProjectIndex *index, const char *file) {
    FileKind kind = path_kind(file);
    return kind == FILE_CUDA_SOURCE ||
           (kind == FILE_HOST_SOURCE &&
            project_index_has(index, file, NAME_MENTIONED, SCAN_ANY_CUDA));
}

// Adds the names that the file puts to one use, as the codes of another.
static void add_functions(GHashTable *mentions, const Names *names, NameUse use, NameUse as) {
    for (gsize i = 0; i < names->count; i++)
        if (names->codes[i] % NAME_USE_COUNT == use &&
            names->codes[i] != scan_name_code(use, "main"))
            g_hash_table_add(mentions, GUINT_TO_POINTER(names->codes[i] - use + as));
}

bool project_index_has_any(ProjectIndex *index, const char *file, GHashTable *codes) {
    const Names *names = names_of(index, file);
    for (gsize i = 0; i < names->count; i++)
        if (g_hash_table_contains(codes, GUINT_TO_POINTER(names->codes[i])))
            return true;
    return false;
}

static bool is_header(const char *file) {
    return path_kind(file) == FILE_HEADER || path_kind(file) == FILE_CUDA_HEADER;
}

// Adds the includers that use what the header puts to that use; and the same for their functions,
// where they are headers too.
static void add_users(ProjectIndex *index, const char *header, NameUse use, GHashTable *users) {
    g_autoptr(GHashTable) names = g_hash_table_new(NULL, NULL),
                          calls = g_hash_table_new(NULL, NULL);
    add_functions(names, names_of(index, header), use, NAME_MENTIONED);
    add_functions(calls, names_of(index, header), use, NAME_CALLED);
    if (g_hash_table_size(names) == 0)
        return;
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, project_index_includers(index, header));
    for (void *file; g_hash_table_iter_next(&iterator, &file, NULL);)
        if (project_index_has_any(index, file, is_header(file) ? calls : names) &&
            g_hash_table_add(users, file) && is_header(file) && use != NAME_USES_GPU)
            add_users(index, file, use, users);
}

static GHashTable *users_table(ProjectIndex *index, const GPtrArray *files, const char *subject,
                               bool *is_new) {
    g_autofree char *key = g_strdup_printf("%p %s", (const void *)files, subject);
    *is_new = !g_hash_table_contains(index->header_users, key);
    if (*is_new)
        g_hash_table_insert(index->header_users, arena_strdup(index->run->arena, key),
                            arena_table(index->run->arena));
    return g_hash_table_lookup(index->header_users, key);
}

bool project_index_uses_gpu_header(ProjectIndex *index, const char *file) {
    const GPtrArray *files = project_index_files(index, file);
    bool is_new;
    GHashTable *users = users_table(index, files, "", &is_new);
    for (guint i = 0; is_new && i < files->len; i++)
        if (is_header(files->pdata[i]))
            add_users(index, files->pdata[i], NAME_USES_GPU, users);
    return g_hash_table_contains(users, file);
}

GHashTable *project_index_callers_through_headers(ProjectIndex *index, const char *near,
                                                  const char *owner, const char *name) {
    const GPtrArray *files = project_index_files(index, near);
    g_autofree char *subject = g_strconcat(owner, " ", name, NULL);
    bool is_new;
    GHashTable *users = users_table(index, files, subject, &is_new);
    for (guint i = 0; is_new && i < files->len; i++) {
        const char *file = files->pdata[i];
        if (is_header(file) && project_index_has(index, file, NAME_CALLED, name) &&
            !project_index_has(index, file, NAME_FUNCTION, name) &&
            (!*owner || project_index_has(index, file, NAME_MENTIONED, owner)))
            add_users(index, file, NAME_MAYBE_DEFINED, users);
    }
    return users;
}

static GHashTable *find_callers_of_cuda(ProjectIndex *index, const GPtrArray *files) {
    GHashTable *found = arena_table(index->run->arena);
    g_autoptr(GHashTable) mentions = g_hash_table_new(NULL, NULL);
    for (guint known = G_MAXUINT; known != g_hash_table_size(found);) {
        known = g_hash_table_size(found);
        for (guint i = 0; i < files->len; i++) {
            const char *file = files->pdata[i];
            if (!g_hash_table_contains(found, file) &&
                (project_index_is_cuda(index, file) ||
                 (path_kind(file) == FILE_HOST_SOURCE &&
                  (project_index_has_any(index, file, mentions) ||
                   project_index_uses_gpu_header(index, file))))) {
                g_hash_table_add(found, (void *)file);
                add_functions(mentions, names_of(index, file), NAME_MAYBE_DEFINED, NAME_MENTIONED);
            }
        }
    }
    return found;
}

bool project_index_leads_to_cuda(ProjectIndex *index, const char *file) {
    const GPtrArray *files = project_index_files(index, file);
    if (!g_hash_table_contains(index->callers_of_cuda, files))
        g_hash_table_insert(index->callers_of_cuda, (void *)files,
                            find_callers_of_cuda(index, files));
    return g_hash_table_contains(g_hash_table_lookup(index->callers_of_cuda, files), file);
}

GHashTable *project_index_includers(ProjectIndex *index, const char *file) {
    GHashTable *found = g_hash_table_lookup(index->includers, file);
    if (found)
        return found;
    g_hash_table_insert(index->includers, (void *)file, found = arena_table(index->run->arena));
    // Its own folder may be an ignored one.
    g_autoptr(GPtrArray) files = g_ptr_array_new();
    g_ptr_array_extend(files, (GPtrArray *)project_index_around(index, file, 0), NULL, NULL);
    g_ptr_array_extend(files, (GPtrArray *)project_index_files(index, file), NULL, NULL);
    g_autoptr(GPtrArray) pending = g_ptr_array_new();
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_ptr_array_add(pending, (void *)file);
    for (guint next = 0; next < pending->len; next++) {
        char *name = g_ascii_strdown(strrchr(pending->pdata[next], '/') + 1, -1);
        bool is_new = g_hash_table_add(names, name);
        for (guint i = 0; is_new && i < files->len; i++)
            if (project_index_has(index, files->pdata[i], NAME_INCLUDED, name) &&
                g_hash_table_add(found, files->pdata[i]))
                g_ptr_array_add(pending, files->pdata[i]);
    }
    return found;
}

static void save_shelf(ProjectIndex *index, const char *root, const Shelf *shelf) {
    GVariantBuilder files = G_VARIANT_BUILDER_INIT((const GVariantType *)"a(aytau)");
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, shelf->names);
    const Names *names;
    for (void *file; g_hash_table_iter_next(&iterator, &file, (void **)&names);)
        if (g_hash_table_contains(index->names, file) || g_file_test(file, G_FILE_TEST_EXISTS))
            g_variant_builder_add(&files, "(^ayt@au)", file, names->stamp,
                                  g_variant_new_fixed_array(G_VARIANT_TYPE_UINT32, names->codes,
                                                            names->count, sizeof(guint32)));
    GVariantDict dictionary = G_VARIANT_DICT_INIT(NULL);
    g_variant_dict_insert_value(&dictionary, "files", g_variant_builder_end(&files));
    g_autoptr(GVariant) value = g_variant_ref_sink(g_variant_dict_end(&dictionary));
    g_variant_unref(result_store_put(index->run->store, shelf_key(index, root), value));
}

void project_index_save(ProjectIndex *index) {
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, index->shelves);
    for (void *root, *shelf; index->run->store && g_hash_table_iter_next(&iterator, &root, &shelf);)
        if (((const Shelf *)shelf)->has_changed)
            save_shelf(index, root, shelf);
}
