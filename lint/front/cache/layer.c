// A layer's record, and the checks that it still holds.
#include "lint/front/cache/layer.h"

#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static uint64_t mix(uint64_t state, uint64_t word) {
    state = (state ^ word) * 0x9e3779b97f4a7c15U;
    return state ^ state >> 29;
}

// GLib's checksums would take a third of a warm run.
uint64_t layer_checksum(const void *bytes, size_t size) {
    uint64_t lanes[4] = {size, 1, 2, 3};
    for (size_t at = 0; at < size; at += sizeof lanes) {
        uint64_t words[4] = {0};
        if (size - at >= sizeof words)
            memcpy(words, (const char *)bytes + at, sizeof words);
        else
            memcpy(words, (const char *)bytes + at, size - at);
        for (int i = 0; i < 4; i++)
            lanes[i] = mix(lanes[i], words[i]);
    }
    return mix(mix(mix(lanes[0], lanes[1]), lanes[2]), lanes[3]);
}

bool layer_checksum_file(const char *path, uint64_t *checksum) {
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0)
        return false;
    char block[1 << 16];
    ssize_t size;
    *checksum = 0;
    while ((size = read(file, block, sizeof block)) > 0)
        *checksum = mix(*checksum, layer_checksum(block, (size_t)size));
    close(file);
    return size == 0;
}

static gint64 microseconds(struct timespec time) {
    return time.tv_sec * G_USEC_PER_SEC + time.tv_nsec / 1000;
}

uint64_t layer_stamp(const char *const *paths, gint64 since) {
    uint64_t stamp = 1;
    gint64 now = g_get_real_time();
    for (; *paths; paths++) {
        struct stat status;
        if (stat(*paths, &status) != 0)
            status = (struct stat){0};
        // The change time shows an edit even when the size and the modification time are put back.
        gint64 changed = microseconds(status.st_ctim);
        if (changed >= since && changed <= now)
            return 0;
        stamp = mix(mix(stamp, (uint64_t)changed), (uint64_t)microseconds(status.st_mtim));
        stamp = mix(stamp, (uint64_t)status.st_size);
    }
    return stamp;
}

bool layer_is_current(const Layer *layer) {
    uint64_t checksum;
    return layer->input_stamp == layer_stamp(layer->inputs, G_MAXINT64) &&
           (layer->failed_line ||
            (layer_checksum_file(layer->path, &checksum) && checksum == layer->checksum));
}

GBytes *layer_encode(const Layer *layer) {
    g_autoptr(GVariant) record = g_variant_ref_sink(
        g_variant_new("(^ayt^aayt^aayi)", layer->path, (guint64)layer->checksum, layer->inputs,
                      (guint64)layer->input_stamp, layer->tested, layer->failed_line));
    const void *data = g_variant_get_data(record);
    uint64_t checksum = layer_checksum(data, g_variant_get_size(record));
    GByteArray *bytes = g_byte_array_new();
    g_byte_array_append(bytes, (const guint8 *)&checksum, sizeof checksum);
    g_byte_array_append(bytes, data, (guint)g_variant_get_size(record));
    return g_byte_array_free_to_bytes(bytes);
}

Layer *layer_decode(Arena *arena, const void *bytes, size_t size) {
    uint64_t checksum;
    if (size <= sizeof checksum)
        return NULL;
    memcpy(&checksum, bytes, sizeof checksum);
    size -= sizeof checksum;
    const void *data = arena_copy(arena, (const char *)bytes + sizeof checksum, size);
    if (checksum != layer_checksum(data, size))
        return NULL;
    g_autoptr(GVariant) record = g_variant_ref_sink(
        g_variant_new_from_data(G_VARIANT_TYPE("(aytaaytaayi)"), data, size, true, NULL, NULL));
    Layer *layer = ARENA_NEW(arena, Layer);
    g_variant_get(record, "(^&ayt^a&ayt^a&ayi)", &layer->path, &layer->checksum, &layer->inputs,
                  &layer->input_stamp, &layer->tested, &layer->failed_line);
    arena_adopt(arena, (void *)layer->inputs, g_free);
    arena_adopt(arena, (void *)layer->tested, g_free);
    return layer;
}
