#include "lint/front/cache/cache_folder.h"

#include "lint/base/arena.h"

#include <fcntl.h>
#include <stdbool.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { DEFAULT_LIMIT_MIB = 1024 };

typedef struct {
    const char *path;
    gint64 used, size;
} Entry;

char *cache_folder(CachePart part) {
    g_autofree char *path = g_build_filename(g_get_user_cache_dir(), "cudalint",
                                             part == CACHE_HEADERS ? "headers" : "results", NULL);
    return g_canonicalize_filename(path, NULL);
}

// The access time orders eviction. clang checks the modification time, so that must stay.
void cache_touch(const char *path) {
    const struct timespec times[2] = {{.tv_nsec = UTIME_NOW}, {.tv_nsec = UTIME_OMIT}};
    utimensat(AT_FDCWD, path, times, 0);
}

static int newest_first(const void *a, const void *b) {
    const Entry *left = a, *right = b;
    return (left->used < right->used) - (left->used > right->used);
}

static void list_entries(Arena *arena, CachePart part, GArray *entries) {
    g_autofree char *folder = cache_folder(part);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        const char *path = arena_printf(arena, "%s/%s", folder, name);
        struct stat status;
        if (strcmp(name, "lock") == 0 || lstat(path, &status) != 0)
            continue;
        Entry entry = {path, status.st_atim.tv_sec * G_USEC_PER_SEC + status.st_atim.tv_nsec / 1000,
                       status.st_size};
        g_array_append_val(entries, entry);
    }
}

// A run that needs more layers than fit would else push out its own results, which spare it all of
// them the next time.
static void favour_results(GArray *results, gint64 room) {
    g_array_sort(results, newest_first);
    for (guint i = 0; i < results->len; i++) {
        Entry *entry = &g_array_index(results, Entry, i);
        if ((room -= entry->size) >= 0)
            entry->used += G_TIME_SPAN_DAY;
    }
}

void cache_evict(void) {
    const char *setting = g_getenv("CUDALINT_CACHE_MIB");
    gint64 limit = setting ? g_ascii_strtoll(setting, NULL, 10) : 0;
    gint64 room = (limit > 0 && limit < G_MAXINT ? limit : DEFAULT_LIMIT_MIB) << 20;
    Arena *arena = arena_new();
    g_autoptr(GArray) entries = g_array_new(false, false, sizeof(Entry));
    list_entries(arena, CACHE_RESULTS, entries);
    favour_results(entries, room / 2);
    list_entries(arena, CACHE_HEADERS, entries);
    g_array_sort(entries, newest_first);
    for (guint i = 0; i < entries->len; i++) {
        const Entry *entry = &g_array_index(entries, Entry, i);
        if ((room -= entry->size) < 0)
            unlink(entry->path);
    }
    arena_free(arena);
}
