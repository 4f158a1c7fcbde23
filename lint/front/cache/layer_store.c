#include "lint/front/cache/layer_store.h"

#include "lint/front/cache/cache_folder.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    // Past this, whoever holds a lock is taken to be suspended.
    LOCK_WAIT_MILLISECONDS = 20000,
    LOCK_POLL_MILLISECONDS = 5,
};

static void add_to_key(GChecksum *key, const char *text) {
    g_checksum_update(key, (const guchar *)(text ? text : ""), text ? (gssize)strlen(text) + 1 : 1);
}

// The arguments name the layer below, whose file is never rewritten under the same name.
static const char *key_of(Arena *arena, const Invocation *invocation, const char *text) {
    g_autoptr(GChecksum) key = g_checksum_new(G_CHECKSUM_SHA256);
    CXString version = clang_getClangVersion();
    add_to_key(key, clang_getCString(version));
    clang_disposeString(version);
    add_to_key(key, CUDALINT_VERSION);
    add_to_key(key, text);
    add_to_key(key, g_getenv("CPATH"));
    add_to_key(key, g_getenv("C_INCLUDE_PATH"));
    add_to_key(key, g_getenv("CPLUS_INCLUDE_PATH"));
    for (guint i = 0; i < invocation->arguments->len; i++)
        add_to_key(key, invocation->arguments->pdata[i]);
    for (guint i = 0; i < invocation->files->len; i++) {
        const struct CXUnsavedFile *file =
            &g_array_index(invocation->files, struct CXUnsavedFile, i);
        uint64_t checksum = layer_checksum(file->Contents, file->Length);
        add_to_key(key, file->Filename);
        g_checksum_update(key, (const guchar *)&checksum, sizeof checksum);
    }
    return arena_printf(arena, "%.32s", g_checksum_get_string(key));
}

static Layer *read_record(Arena *arena, const char *record) {
    g_autofree char *bytes = NULL;
    gsize size;
    Layer *layer =
        g_file_get_contents(record, &bytes, &size, NULL) ? layer_decode(arena, bytes, size) : NULL;
    // A cache that was copied from elsewhere names files that are not ours.
    return layer && g_str_has_prefix(layer->path, record) &&
                   !strchr(layer->path + strlen(record), '/')
               ? layer
               : NULL;
}

static Layer *find_current(Arena *arena, const char *record) {
    Layer *layer = read_record(arena, record);
    if (!layer || !layer_is_current(layer))
        return NULL;
    cache_touch(record);
    cache_touch(layer->path);
    return layer;
}

// Only spares workers from building the same layer at once. Closing the result unlocks.
static int lock_key(const char *folder, const char *key) {
    g_autofree char *path = g_build_filename(folder, "lock", NULL);
    int file = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    struct flock byte = {.l_type = F_WRLCK, .l_start = g_str_hash(key) >> 1, .l_len = 1};
    for (int waited = 0; file >= 0 && waited < LOCK_WAIT_MILLISECONDS;
         waited += LOCK_POLL_MILLISECONDS) {
        if (fcntl(file, F_SETLK, &byte) == 0 || (errno != EAGAIN && errno != EACCES))
            break;
        g_usleep(LOCK_POLL_MILLISECONDS * 1000UL);
    }
    return file;
}

static Layer *rebuild(Arena *arena, Invocation *invocation, const char *text,
                      const GPtrArray *folders, const char *record) {
    const Layer *stale = read_record(arena, record);
    if (stale)
        unlink(stale->path);
    // GLib's generator would repeat itself in forked workers.
    const char *path = arena_printf(arena, "%s-%x-%" G_GINT64_MODIFIER "x.pch", record,
                                    (unsigned)getpid(), (guint64)g_get_real_time());
    Layer *layer = layer_build(arena, invocation, text, folders, path);
    if (!layer)
        return NULL;
    // Not synced: after a power cut the checksums tell.
    g_autoptr(GBytes) bytes = layer_encode(layer);
    unlink(record);
    g_file_set_contents_full(record, g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes),
                             G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING,
                             0600, NULL);
    return layer;
}

Layer *store_get(Arena *arena, Invocation *invocation, const char *text, const GPtrArray *folders) {
    g_autofree char *folder = cache_folder(CACHE_HEADERS);
    const char *key = key_of(arena, invocation, text);
    const char *record = arena_printf(arena, "%s/%s", folder, key);
    Layer *layer = find_current(arena, record);
    if (layer)
        return layer;
    int lock = g_mkdir_with_parents(folder, 0700) == 0 && access(folder, W_OK) == 0
                   ? lock_key(folder, key)
                   : -1;
    if (lock < 0)
        return NULL;
    layer = find_current(arena, record);
    if (!layer) {
        layer = rebuild(arena, invocation, text, folders, record);
        cache_evict();
    }
    close(lock);
    return layer && (layer->failed_line || access(layer->path, R_OK) == 0) ? layer : NULL;
}
