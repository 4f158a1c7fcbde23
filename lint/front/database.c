#include "lint/front/database.h"

#include "lint/front/flags/path_names.h"
#include "lint/front/front.h"
#include "lint/front/scan/header_guess.h"

#include <glob.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#define DATABASE_NAME "compile_commands.json"

typedef struct Entry {
    int number; // from 1
    const char *file, *folder;
    char **words;
    struct Entry *next; // for the same file
} Entry;

struct Database {
    Arena *arena;
    const char *path;
    GPtrArray *files;
    GHashTable *entries;   // by interned file, both as spelled and with links resolved
    GHashTable *includers; // likewise, by included file; NULL until first needed
};

static char *database_in(const char *folder) {
    // Editors and presets name build folders in all these ways.
    static const char *const places[] = {".",          "build",         "build/*",
                                         "build[-_]*", "cmake-build-*", "out/build/*"};
    g_autoptr(GString) escaped = g_string_new(NULL);
    for (const char *at = folder; *at; at++)
        g_string_append_printf(escaped, "%s%c", strchr("*?[\\", *at) ? "\\" : "", *at);
    char *path = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(places) && !path; i++) {
        g_autofree char *pattern = g_build_filename(escaped->str, places[i], DATABASE_NAME, NULL);
        glob_t found;
        if (glob(pattern, 0, NULL, &found) == 0 &&
            g_file_test(found.gl_pathv[0], G_FILE_TEST_IS_REGULAR))
            path = g_canonicalize_filename(found.gl_pathv[0], NULL);
        globfree(&found);
    }
    return path;
}

char *database_find(const char *folder) {
    g_autofree char *start = g_canonicalize_filename(folder, NULL);
    char *path = database_in(start);
    if (path || strcmp(start, "/") == 0)
        return path;
    g_autofree char *parent = g_path_get_dirname(start);
    return database_find(parent);
}

static const char *resolved(const char *file) {
    char *real = realpath(file, NULL);
    const char *name = g_intern_string(real ? real : file);
    free(real);
    return name;
}

static const Entry *look_up(GHashTable *table, const char *file) {
    const Entry *entry = g_hash_table_lookup(table, g_intern_string(file));
    return entry ? entry : g_hash_table_lookup(table, resolved(file));
}

// The first entry for a file stands.
static bool remember(GHashTable *table, const char *file, const Entry *entry) {
    if (g_hash_table_contains(table, file))
        return false;
    g_hash_table_insert(table, (void *)file, (void *)entry);
    if (!g_hash_table_contains(table, resolved(file)))
        g_hash_table_insert(table, (void *)resolved(file), (void *)entry);
    return true;
}

static char **words_of(const json_t *object, GError **error) {
    const json_t *arguments = json_object_get(object, "arguments");
    const char *command = json_string_value(json_object_get(object, "command"));
    if (!arguments && command)
        return flags_split(command, error);
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    size_t count = 0;
    for (; json_is_string(json_array_get(arguments, count)); count++)
        g_strv_builder_add(words, json_string_value(json_array_get(arguments, count)));
    if (count > 0 && count == json_array_size(arguments))
        return g_strv_builder_end(words);
    g_set_error(error, FRONT_ERROR, 0,
                "it needs a \"command\" string or an \"arguments\" list of strings");
    return NULL;
}

static const char *path_in(const json_t *object, const char *key, const char *folder,
                           GError **error) {
    const char *value = json_string_value(json_object_get(object, key));
    if (!value) {
        g_set_error(error, FRONT_ERROR, 0, "it needs a \"%s\" string", key);
        return NULL;
    }
    g_autofree char *slashed = g_strdelimit(g_strdup(value), "\\", '/');
    const char *path = path_resolve(value, folder);
    return g_file_test(path, G_FILE_TEST_EXISTS) ? path : path_resolve(slashed, folder);
}

static bool add_entry(Database *database, const json_t *object, int number, GError **error) {
    g_autofree char *own_folder = g_path_get_dirname(database->path);
    Entry *entry = ARENA_NEW(database->arena, Entry);
    entry->number = number;
    if (!(entry->folder = path_in(object, "directory", own_folder, error)) ||
        !(entry->file = path_in(object, "file", entry->folder, error)) ||
        !(entry->words = words_of(object, error))) {
        g_prefix_error(error, "%s: entry %d: ", database->path, number);
        return false;
    }
    arena_adopt(database->arena, (void *)entry->words, (GDestroyNotify)g_strfreev);
    Entry *last = g_hash_table_lookup(database->entries, entry->file);
    while (last && last->next)
        last = last->next;
    if (last)
        last->next = entry;
    if (remember(database->entries, entry->file, entry))
        g_ptr_array_add(database->files, (void *)entry->file);
    return true;
}

static bool read_entries(Database *database, GError **error) {
    size_t size;
    g_autofree char *text = flags_read_text(database->path, &size, error);
    if (!text)
        return false;
    json_error_t problem;
    json_t *list = json_loadb(text, size, JSON_DECODE_ANY, &problem);
    bool is_read = json_is_array(list);
    if (!list)
        g_set_error(error, FRONT_ERROR, 0, "%s:%d:%d: %s", database->path, problem.line,
                    MAX(problem.column, 1), problem.text);
    else if (!is_read)
        g_set_error(error, FRONT_ERROR, 0,
                    "%s:1:1: a compile database is a list of entries, in [ ]", database->path);
    for (size_t i = 0; is_read && i < json_array_size(list); i++)
        is_read = add_entry(database, json_array_get(list, i), (int)i + 1, error);
    json_decref(list);
    return is_read;
}

Database *database_load(const char *path, GError **error) {
    Arena *arena = arena_new();
    Database *database = ARENA_NEW(arena, Database);
    if (g_file_test(path, G_FILE_TEST_IS_DIR))
        path = arena_printf(arena, "%s/" DATABASE_NAME, path);
    *database = (Database){.arena = arena,
                           .path = arena_adopt(arena, g_canonicalize_filename(path, NULL), g_free),
                           .files = arena_list(arena),
                           .entries = arena_table(arena)};
    if (read_entries(database, error))
        return database;
    database_free(database);
    return NULL;
}

void database_free(Database *database) {
    if (database)
        arena_free(database->arena);
}

const GPtrArray *database_files(const Database *database) {
    return database->files;
}

bool database_has(const Database *database, const char *file) {
    return look_up(database->entries, file) != NULL;
}

static CompileFlags *flags_of(const Database *database, const Entry *entry, GError **error) {
    CompileFlags *flags = flags_new();
    if (!entry || flags_add_command(flags, (const char *const *)entry->words, entry->folder, error))
        return flags;
    g_prefix_error(error, "%s: entry %d: ", database->path, entry->number);
    flags_free(flags);
    return NULL;
}

static bool is_cuda(const Entry *entry) {
    const char *const *words = (const char *const *)entry->words;
    const char *dot = strrchr(entry->file, '.');
    return (dot && g_ascii_strcasecmp(dot, ".cu") == 0) || g_strv_contains(words, "cu") ||
           g_strv_contains(words, "cuda");
}

// CUDA entries go first, since a header with kernels is meant for their flags.
static void find_includers(Database *database) {
    database->includers = arena_table(database->arena);
    SourceTree *sources = source_tree_new(NULL, 0);
    for (int wants_cuda = 1; wants_cuda >= 0; wants_cuda--) {
        for (guint i = 0; i < database->files->len; i++) {
            const Entry *entry = look_up(database->entries, database->files->pdata[i]);
            CompileFlags *flags =
                is_cuda(entry) == wants_cuda ? flags_of(database, entry, NULL) : NULL;
            if (!flags)
                continue;
            g_autoptr(GPtrArray) included = front_includes(sources, entry->file, flags);
            for (guint j = 0; j < included->len; j++)
                remember(database->includers, included->pdata[j], entry);
            flags_free(flags);
        }
    }
    source_tree_free(sources);
}

static const Entry *nearest_cuda_entry(const Database *database, const char *file) {
    const Entry *best = NULL;
    int most_shared = 0;
    for (guint i = 0; i < database->files->len; i++) {
        const Entry *entry = look_up(database->entries, database->files->pdata[i]);
        int shared = 0;
        for (size_t at = 0; file[at] && file[at] == entry->file[at]; at++)
            shared += file[at] == '/';
        if (shared > most_shared && is_cuda(entry)) {
            best = entry;
            most_shared = shared;
        }
    }
    // A database that was found far above may be another project's.
    g_autofree char *own_folder = g_path_get_dirname(database->path);
    return best && (path_lies_in(file, own_folder) ||
                    path_lies_in(file, guess_project_root(best->file)))
               ? best
               : NULL;
}

static CompileFlags *distinct_flags_of(const Database *database, const Entry *entry,
                                       GError **error) {
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    CompileFlags *first = NULL;
    for (CompileFlags **end = &first; entry; entry = entry->next) {
        CompileFlags *flags = flags_of(database, entry, error);
        if (!flags) {
            flags_free(first);
            return NULL;
        }
        if (g_hash_table_add(seen, flags_describe(flags))) {
            *end = flags;
            end = &flags->next;
        } else {
            flags_free(flags);
        }
    }
    return first;
}

CompileFlags *database_flags(Database *database, const char *file, GError **error) {
    const Entry *entry = look_up(database->entries, file);
    if (entry)
        return distinct_flags_of(database, entry, error);
    if (!database->includers)
        find_includers(database);
    entry = look_up(database->includers, file);
    CompileFlags *flags =
        flags_of(database, entry ? entry : nearest_cuda_entry(database, file), error);
    if (flags)
        flags->language = LANGUAGE_BY_NAME;
    return flags;
}
