#include "lint/front/scan/source_tree.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

SourceTree *source_tree_new(const UnsavedFile *unsaved, int unsaved_count) {
    Arena *arena = arena_new();
    SourceTree *sources = ARENA_NEW(arena, SourceTree);
    *sources = (SourceTree){arena,
                            unsaved,
                            unsaved_count,
                            arena_table(arena),
                            arena_table(arena),
                            arena_table(arena),
                            .consulted = NULL};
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

void source_tree_note(SourceTree *sources, Asked asked, const char *subject, const char *answer) {
    if (sources->consulted)
        g_hash_table_insert(sources->consulted, g_strdup_printf("%c%s", asked, subject),
                            g_strdup(answer));
}

void source_tree_note_stamp(SourceTree *sources, const char *const *paths, guint64 stamp) {
    if (!sources->consulted)
        return;
    g_autofree char *lines = g_strjoinv("\n", (char **)paths);
    g_autofree char *answer = g_strdup_printf("%" G_GUINT64_FORMAT, stamp);
    source_tree_note(sources, ASKED_STAMP, lines, answer);
}

bool source_tree_has(SourceTree *sources, const char *file) {
    bool is_there = find_unsaved(sources, file) || (g_file_test(file, G_FILE_TEST_EXISTS) &&
                                                    !g_file_test(file, G_FILE_TEST_IS_DIR));
    source_tree_note(sources, ASKED_PRESENCE, file, is_there ? "yes" : "no");
    return is_there;
}

// A file's bytes with a NUL after them, or else why it is refused. The holder frees both.
typedef struct {
    char *text, *refusal;
    size_t size;
} Content;

static Content content_of(const SourceTree *sources, const char *file) {
    const UnsavedFile *unsaved = find_unsaved(sources, file);
    if (unsaved)
        return (Content){
            g_string_free(g_string_new_len(unsaved->text, (gssize)unsaved->size), false),
            .size = unsaved->size};
    struct stat status;
    if (stat(file, &status) != 0)
        return (Content){.refusal = g_strdup(g_strerror(errno))};
    if (!S_ISREG(status.st_mode))
        return (Content){.refusal = g_strdup("it is not a regular file")};
    if (status.st_size > SOURCE_SIZE_LIMIT)
        return (Content){
            .refusal = g_strdup_printf("it is past the limit of %d MiB", SOURCE_SIZE_LIMIT >> 20)};
    g_autoptr(GError) error = NULL;
    Content content = {0};
    if (!g_file_get_contents(file, &content.text, &content.size, &error))
        content.refusal = g_strdup(error->message);
    return content;
}

static const char *keep_digest(SourceTree *sources, const char *file, Content content) {
    char *digest =
        content.refusal
            ? g_strdup(content.refusal)
            : g_compute_checksum_for_data(G_CHECKSUM_SHA256, (guchar *)content.text, content.size);
    g_hash_table_insert(sources->digests, (void *)file, digest);
    return arena_adopt(sources->arena, digest, g_free);
}

const char *source_tree_digest(SourceTree *sources, const char *file) {
    file = g_intern_string(file);
    const char *digest = g_hash_table_lookup(sources->digests, file);
    if (digest)
        return digest;
    Content content = content_of(sources, file);
    digest = keep_digest(sources, file, content);
    g_free(content.text);
    g_free(content.refusal);
    return digest;
}

static Source *read_source(SourceTree *sources, const char *file) {
    Arena *arena = sources->arena;
    Content content = content_of(sources, file);
    keep_digest(sources, file, content);
    Source *source = source_new(
        arena, file, content.text ? arena_adopt(arena, content.text, g_free) : "", content.size);
    if (content.refusal)
        source->refusal = arena_adopt(arena, content.refusal, g_free);
    source->differs_from_disk |= find_unsaved(sources, file) != NULL;
    return source;
}

const Source *source_tree_read(SourceTree *sources, const char *file) {
    file = g_intern_string(file);
    Source *source = g_hash_table_lookup(sources->files, file);
    if (!source) {
        source = read_source(sources, file);
        g_hash_table_insert(sources->files, (void *)file, source);
    }
    source_tree_note(sources, ASKED_CONTENT, file, source_tree_digest(sources, file));
    return source;
}
