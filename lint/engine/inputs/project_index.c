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
    guint64 size; // of the text
} Names;

// What is kept under one key of the store.
typedef struct {
    GHashTable *names;               // by file
    guint64 kept_bytes, fresh_bytes; // of the text behind what was found there, and what was not
} Shelf;

// One file's use of one name, in a chain of those whose codes share a bucket.
typedef struct {
    guint32 code, file, next; // `next` counts from 1
} Posting;

// Some files, with their definitions and includes by name. Mentions and calls are too many for
// that.
typedef struct {
    const GPtrArray *files;
    const Names **names;
    guint32 *buckets;
    GArray *postings;
    GHashTable *by_base_name; // lists of files, by the code that an #include of them has
} Catalog;

enum { BUCKET_COUNT = 1 << 16 };

struct ProjectIndex {
    Run *run;
    GHashTable *files_around;    // by file
    GHashTable *catalogs;        // by list of files
    GHashTable *included;        // for each file, those that it seems to include itself
    GHashTable *reaches;         // by file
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
                          .files_around = arena_table(arena),
                          .catalogs = arena_table(arena),
                          .included = arena_table(arena),
                          .reaches = arena_table(arena),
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

static const GPtrArray *files_below(ProjectIndex *index, const char *folder, const char *from) {
    if (!g_hash_table_contains(index->files_below, folder))
        g_hash_table_insert(index->files_below, (void *)folder, list_below(index, folder, from));
    return g_hash_table_lookup(index->files_below, folder);
}

// For a file that the project's listing lacks, as in an ignored folder: those of the folders
// between.
static const GPtrArray *with_own_folders(ProjectIndex *index, const GPtrArray *listed,
                                         const char *from, const char *top) {
    GPtrArray *files = g_hash_table_lookup(index->files_around, from);
    if (files)
        return files;
    g_hash_table_insert(index->files_around, (void *)from, files = arena_list(index->run->arena));
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (const char *folder = from;; folder = path_folder(folder)) {
        const GPtrArray *more = folder == top ? listed : files_below(index, folder, from);
        for (guint i = 0; i < more->len; i++)
            if (g_hash_table_add(seen, more->pdata[i]))
                g_ptr_array_add(files, more->pdata[i]);
        if (folder == top)
            return files;
    }
}

static const GPtrArray *files_around(ProjectIndex *index, const char *file) {
    const GPtrArray *files = g_hash_table_lookup(index->files_around, file);
    if (files)
        return files;
    const char *from = path_folder(file), *top = from;
    while (top != root_of(index, from) && !is_common_ground(path_folder(top)))
        top = path_folder(top);
    files = files_below(index, top, from);
    if (top != from && !g_ptr_array_find((GPtrArray *)files, file, NULL))
        files = with_own_folders(index, files, from, top);
    g_hash_table_insert(index->files_around, (void *)file, (void *)files);
    return files;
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
         g_variant_iter_next(&iterator, "(^&aytt@au)", &file, &names.stamp, &names.size, &codes);
         g_variant_unref(codes)) {
        shelf->kept_bytes += names.size;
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
    Names names = {stamp, (const guint32 *)codes->data, codes->len, g_bytes_get_size(text)};
    return arena_copy(run->arena, &names, sizeof names);
}

static const Names *names_of(ProjectIndex *index, const char *file) {
    Names *names = g_hash_table_lookup(index->names, file);
    if (names)
        return names;
    // Its CUDA links to no other file.
    static const Names none = {0};
    if (path_kind(file) == FILE_PYTHON)
        return &none;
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
            shelf->fresh_bytes += names->size;
        }
    }
    g_hash_table_insert(index->names, (void *)file, names);
    return names;
}

static bool has_code(const Names *names, guint32 code) {
    gsize low = 0, high = names->count;
    while (low < high) {
        gsize middle = (low + high) / 2;
        if (names->codes[middle] < code)
            low = middle + 1;
        else
            high = middle;
    }
    return low < names->count && names->codes[low] == code;
}

bool project_index_has(ProjectIndex *index, const char *file, NameUse use, const char *name) {
    return has_code(names_of(index, file), scan_name_code(use, name));
}

static bool is_posted(guint32 code) {
    return code % NAME_USE_COUNT != NAME_MENTIONED && code % NAME_USE_COUNT != NAME_CALLED;
}

static guint32 code_of_include(const char *file) {
    g_autofree char *name = g_ascii_strdown(strrchr(file, '/') + 1, -1);
    return scan_name_code(NAME_INCLUDED, name);
}

static void add_to_catalog(ProjectIndex *index, Catalog *catalog, guint32 number) {
    void *file = catalog->files->pdata[number], *key = GUINT_TO_POINTER(code_of_include(file));
    const Names *names = catalog->names[number] = names_of(index, file);
    for (gsize i = 0; i < names->count; i++) {
        if (!is_posted(names->codes[i]))
            continue;
        guint32 *bucket = &catalog->buckets[names->codes[i] / NAME_USE_COUNT % BUCKET_COUNT];
        g_array_append_vals(catalog->postings, &(Posting){names->codes[i], number, *bucket}, 1);
        *bucket = catalog->postings->len;
    }
    if (!g_hash_table_contains(catalog->by_base_name, key))
        g_hash_table_insert(catalog->by_base_name, key, arena_list(index->run->arena));
    g_ptr_array_add(g_hash_table_lookup(catalog->by_base_name, key), file);
}

static const Catalog *catalog_around(ProjectIndex *index, const char *file) {
    Arena *arena = index->run->arena;
    const GPtrArray *files = files_around(index, file);
    Catalog *catalog = g_hash_table_lookup(index->catalogs, files);
    if (catalog)
        return catalog;
    g_hash_table_insert(index->catalogs, (void *)files, catalog = ARENA_NEW(arena, Catalog));
    *catalog = (Catalog){files, ARENA_ARRAY(arena, const Names *, files->len + 1),
                         ARENA_ARRAY(arena, guint32, BUCKET_COUNT),
                         arena_adopt(arena, g_array_new(false, false, sizeof(Posting)),
                                     (GDestroyNotify)g_array_unref),
                         arena_table(arena)};
    for (guint32 i = 0; i < files->len; i++)
        add_to_catalog(index, catalog, i);
    return catalog;
}

static void find_code(const Catalog *catalog, guint32 code, GPtrArray *found) {
    for (guint i = 0; !is_posted(code) && i < catalog->files->len; i++)
        if (has_code(catalog->names[i], code))
            g_ptr_array_add(found, catalog->files->pdata[i]);
    for (guint32 at = catalog->buckets[code / NAME_USE_COUNT % BUCKET_COUNT]; at;) {
        const Posting *posting = &g_array_index(catalog->postings, Posting, at - 1);
        if (posting->code == code)
            g_ptr_array_add(found, catalog->files->pdata[posting->file]);
        at = posting->next;
    }
}

void project_index_find(ProjectIndex *index, const char *near, NameUse use, const char *name,
                        GHashTable *found) {
    g_autoptr(GPtrArray) files = g_ptr_array_new();
    find_code(catalog_around(index, near), scan_name_code(use, name), files);
    for (guint i = 0; i < files->len; i++)
        g_hash_table_add(found, files->pdata[i]);
}

// Of the files of each name that it includes, the nearest.
static const GPtrArray *included_by(ProjectIndex *index, const Catalog *catalog, const char *file) {
    GPtrArray *included = g_hash_table_lookup(index->included, file);
    if (included)
        return included;
    g_hash_table_insert(index->included, (void *)file, included = arena_list(index->run->arena));
    const Names *names = names_of(index, file);
    for (gsize i = 0; i < names->count; i++) {
        const GPtrArray *namesakes =
            names->codes[i] % NAME_USE_COUNT == NAME_INCLUDED
                ? g_hash_table_lookup(catalog->by_base_name, GUINT_TO_POINTER(names->codes[i]))
                : NULL;
        void *nearest = NULL;
        for (guint j = 0; namesakes && j < namesakes->len; j++)
            if (!nearest || path_distance(file, namesakes->pdata[j]) < path_distance(file, nearest))
                nearest = namesakes->pdata[j];
        if (nearest)
            g_ptr_array_add(included, nearest);
    }
    return included;
}

TextReach project_index_reach(ProjectIndex *index, const char *file) {
    TextReach *reach = g_hash_table_lookup(index->reaches, file);
    if (reach)
        return *reach;
    g_hash_table_insert(index->reaches, (void *)file,
                        reach = ARENA_NEW(index->run->arena, TextReach));
    const Catalog *catalog = catalog_around(index, file);
    g_autoptr(GPtrArray) pending = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    reach->own_bytes = names_of(index, file)->size;
    g_ptr_array_add(pending, (void *)file);
    while (pending->len > 0) {
        void *next = g_ptr_array_steal_index(pending, pending->len - 1);
        if (!g_hash_table_add(seen, next))
            continue;
        reach->bytes += names_of(index, next)->size;
        reach->has_thrust |= project_index_has(index, next, NAME_MENTIONED, SCAN_INCLUDES_THRUST);
        reach->has_cub |= project_index_has(index, next, NAME_MENTIONED, SCAN_INCLUDES_CUB);
        g_ptr_array_extend(pending, (GPtrArray *)included_by(index, catalog, next), NULL, NULL);
    }
    return *reach;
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
    // A search of the file's codes costs about as much as four look-ups in the set.
    if (4 * (gsize)g_hash_table_size(codes) < names->count)
        return project_index_count_among(index, file, codes) > 0;
    for (gsize i = 0; i < names->count; i++)
        if (g_hash_table_contains(codes, GUINT_TO_POINTER(names->codes[i])))
            return true;
    return false;
}

guint project_index_count_among(ProjectIndex *index, const char *file, GHashTable *codes) {
    const Names *names = names_of(index, file);
    guint count = 0;
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, codes);
    for (void *code; g_hash_table_iter_next(&iterator, &code, NULL);)
        count += has_code(names, GPOINTER_TO_UINT(code));
    return count;
}

void project_index_cross_off(ProjectIndex *index, const char *file, GHashTable *codes) {
    const Names *names = names_of(index, file);
    for (gsize i = 0; i < names->count; i++)
        g_hash_table_remove(codes, GUINT_TO_POINTER(names->codes[i]));
}

GHashTable *project_index_functions_of(ProjectIndex *index, const char *file) {
    GHashTable *codes = g_hash_table_new(NULL, NULL);
    add_functions(codes, names_of(index, file), NAME_MAYBE_DEFINED, NAME_MENTIONED);
    return codes;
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
    const GPtrArray *files = files_around(index, file);
    bool is_new;
    GHashTable *users = users_table(index, files, "", &is_new);
    for (guint i = 0; is_new && i < files->len; i++)
        if (is_header(files->pdata[i]))
            add_users(index, files->pdata[i], NAME_USES_GPU, users);
    return g_hash_table_contains(users, file);
}

GHashTable *project_index_callers_through_headers(ProjectIndex *index, const char *near,
                                                  const char *owner, const char *name) {
    const GPtrArray *files = files_around(index, near);
    g_autofree char *subject = g_strconcat(owner, " ", name, NULL);
    bool is_new;
    GHashTable *users = users_table(index, files, subject, &is_new);
    g_autoptr(GPtrArray) callers = g_ptr_array_new();
    if (is_new)
        find_code(catalog_around(index, near), scan_name_code(NAME_CALLED, name), callers);
    for (guint i = 0; i < callers->len; i++) {
        const char *file = callers->pdata[i];
        if (is_header(file) && !project_index_has(index, file, NAME_FUNCTION, name) &&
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
    const GPtrArray *files = files_around(index, file);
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
    const Catalog *catalog = catalog_around(index, file);
    g_autoptr(GPtrArray) pending = g_ptr_array_new();
    g_autoptr(GHashTable) codes = g_hash_table_new(NULL, NULL);
    g_ptr_array_add(pending, (void *)file);
    for (guint next = 0; next < pending->len; next++) {
        if (next > 0 && !g_hash_table_add(found, pending->pdata[next]))
            continue;
        guint32 code = code_of_include(pending->pdata[next]);
        if (g_hash_table_add(codes, GUINT_TO_POINTER(code)))
            find_code(catalog, code, pending);
    }
    return found;
}

static void save_shelf(ProjectIndex *index, const char *root, Shelf *shelf) {
    GVariantBuilder files = G_VARIANT_BUILDER_INIT((const GVariantType *)"a(ayttau)");
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, shelf->names);
    const Names *names;
    for (void *file; g_hash_table_iter_next(&iterator, &file, (void **)&names);)
        if (g_hash_table_contains(index->names, file) || g_file_test(file, G_FILE_TEST_EXISTS))
            g_variant_builder_add(&files, "(^aytt@au)", file, names->stamp, names->size,
                                  g_variant_new_fixed_array(G_VARIANT_TYPE_UINT32, names->codes,
                                                            names->count, sizeof(guint32)));
    GVariantDict dictionary = G_VARIANT_DICT_INIT(NULL);
    g_variant_dict_insert_value(&dictionary, "files", g_variant_builder_end(&files));
    g_autoptr(GVariant) value = g_variant_ref_sink(g_variant_dict_end(&dictionary));
    g_variant_unref(result_store_put(index->run->store, shelf_key(index, root), value));
    shelf->kept_bytes += shelf->fresh_bytes;
    shelf->fresh_bytes = 0;
}

void project_index_save(ProjectIndex *index) {
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, index->shelves);
    Shelf *shelf;
    // To scan a few edited files again costs less than to write all.
    for (void *root;
         index->run->store && g_hash_table_iter_next(&iterator, &root, (void **)&shelf);)
        if (shelf->fresh_bytes > (shelf->kept_bytes ? 256 << 10 : 0))
            save_shelf(index, root, shelf);
}
