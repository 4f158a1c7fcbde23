// A file holds a value and then its checksum. That tells a file that a kill, a full disk or another
// run has torn, so writing needs no lock and no temporary file.
#include "lint/engine/config/result_store.h"

#include <link.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "lint/front/cache/cache_folder.h"
#include "lint/front/cache/layer.h"

// Eviction looks at every file, so a value that an edit has grown within its block does not pay for
// it.
enum { BLOCK_SIZE = 4096 };

struct ResultStore {
    char *folder;
    GChecksum *build; // of the program and its libraries
    bool has_grown;
};

static int add_module(struct dl_phdr_info *module, G_GNUC_UNUSED size_t size, void *checksum) {
    g_autofree char *program = *module->dlpi_name ? NULL : g_file_read_link("/proc/self/exe", NULL);
    struct stat status = {0};
    stat(program ? "/proc/self/exe" : module->dlpi_name, &status);
    g_autofree char *line = g_strdup_printf(
        "%s %lld %lld.%ld\n", program ? program : module->dlpi_name, (long long)status.st_size,
        (long long)status.st_mtim.tv_sec, status.st_mtim.tv_nsec);
    g_checksum_update(checksum, (const guchar *)line, -1);
    return 0;
}

static void close_store(void *data) {
    ResultStore *store = data;
    if (store->has_grown)
        cache_evict();
    g_checksum_free(store->build);
    g_free(store->folder);
    g_free(store);
}

ResultStore *result_store_open(Arena *arena) {
    ResultStore *store = g_new(ResultStore, 1);
    *store = (ResultStore){cache_folder(CACHE_RESULTS), g_checksum_new(G_CHECKSUM_SHA256), false};
    dl_iterate_phdr(add_module, store->build);
    return arena_adopt(arena, store, close_store);
}

static char *path_of(const ResultStore *store, const char *key) {
    g_autoptr(GChecksum) name = g_checksum_copy(store->build);
    g_checksum_update(name, (const guchar *)key, -1);
    return g_strdup_printf("%s/%.32s", store->folder, g_checksum_get_string(name));
}

// A large value stays mapped, so that the code of a whole project takes no memory until it is read.
static GVariant *value_in(GMappedFile *file) {
    enum { SMALLEST_MAPPED = 64 << 10 };
    uint64_t checksum;
    if (!file || g_mapped_file_get_length(file) < sizeof checksum)
        return NULL;
    char *bytes = g_mapped_file_get_contents(file);
    gsize size = g_mapped_file_get_length(file) - sizeof checksum;
    memcpy(&checksum, bytes + size, sizeof checksum);
    if (checksum != layer_checksum(bytes, size))
        return NULL;
    g_autoptr(GBytes) whole = g_mapped_file_get_bytes(file);
    g_autoptr(GBytes) data =
        size < SMALLEST_MAPPED ? g_bytes_new(bytes, size) : g_bytes_new_from_bytes(whole, 0, size);
    madvise(bytes, size, MADV_DONTNEED);
    return g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE_VARDICT, data, true));
}

GVariant *result_store_get(ResultStore *store, const char *key) {
    g_autofree char *path = path_of(store, key);
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, false, NULL);
    GVariant *value = value_in(file);
    if (value)
        cache_touch(path);
    return value;
}

GVariant *result_store_put(ResultStore *store, const char *key, GVariant *dictionary) {
    g_autofree char *path = path_of(store, key);
    struct stat old = {0};
    stat(path, &old);
    unlink(path);
    FILE *file = g_mkdir_with_parents(store->folder, 0700) == 0 ? fopen(path, "w+xe") : NULL;
    if (!file)
        return g_variant_ref(dictionary);
    gsize size = g_variant_get_size(dictionary);
    uint64_t checksum = layer_checksum(g_variant_get_data(dictionary), size);
    fwrite(g_variant_get_data(dictionary), 1, size, file);
    fwrite(&checksum, sizeof checksum, 1, file);
    fflush(file);
    g_autoptr(GMappedFile) written = g_mapped_file_new_from_fd(fileno(file), false, NULL);
    fclose(file);
    store->has_grown |= size / BLOCK_SIZE > (gsize)old.st_size / BLOCK_SIZE || old.st_size == 0;
    GVariant *kept = value_in(written);
    return kept ? kept : g_variant_ref(dictionary);
}
