#include "lint/front/scan/source_tree.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

SourceTree *source_tree_new(const UnsavedFile *unsaved, int unsaved_count) {
    Arena *arena = arena_new();
    SourceTree *sources = ARENA_NEW(arena, SourceTree);
    *sources = (SourceTree){arena, unsaved, unsaved_count, arena_table(arena), arena_table(arena)};
    return sources;
}

void source_tree_free(SourceTree *sources) {
    if (sources)
        arena_free(sources->arena);
}

static const UnsavedFile *find_unsaved(const SourceTree *sources, const char *file) {
    for (int i = 0; i < sources->unsaved_count; i++)
        if (strcmp(sources->unsaved[i].file, file) == 0)
            return &sources->unsaved[i];
    return NULL;
}

bool source_tree_has(const SourceTree *sources, const char *file) {
    return find_unsaved(sources, file) ||
           (g_file_test(file, G_FILE_TEST_EXISTS) && !g_file_test(file, G_FILE_TEST_IS_DIR));
}

static Source *refused(Arena *arena, const char *file, const char *refusal) {
    Source *source = source_new(arena, file, "", 0);
    source->refusal = arena_strdup(arena, refusal);
    return source;
}

static Source *read_from_disk(Arena *arena, const char *file) {
    struct stat status;
    if (stat(file, &status) != 0)
        return refused(arena, file, g_strerror(errno));
    if (!S_ISREG(status.st_mode))
        return refused(arena, file, "it is not a regular file");
    if (status.st_size > SOURCE_SIZE_LIMIT)
        return refused(
            arena, file,
            arena_printf(arena, "it is past the limit of %d MiB", SOURCE_SIZE_LIMIT >> 20));
    g_autoptr(GError) error = NULL;
    char *text;
    gsize size;
    if (!g_file_get_contents(file, &text, &size, &error))
        return refused(arena, file, error->message);
    return source_new(arena, file, arena_adopt(arena, text, g_free), size);
}

const Source *source_tree_read(SourceTree *sources, const char *file) {
    file = g_intern_string(file);
    Source *source = g_hash_table_lookup(sources->files, file);
    if (source)
        return source;
    const UnsavedFile *unsaved = find_unsaved(sources, file);
    if (unsaved) {
        char *text = arena_alloc(sources->arena, unsaved->size + 1);
        if (unsaved->size > 0)
            memcpy(text, unsaved->text, unsaved->size);
        source = source_new(sources->arena, file, text, unsaved->size);
        source->differs_from_disk = true;
    } else {
        source = read_from_disk(sources->arena, file);
    }
    g_hash_table_insert(sources->files, (void *)file, source);
    return source;
}
