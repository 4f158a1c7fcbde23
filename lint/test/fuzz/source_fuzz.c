// Any bytes as a source file, through the respelling and the reading of directives.
#include <stdint.h>

#include "lint/front/scan/condition.h"
#include "lint/front/scan/source.h"

static bool has_no_include(void *context, const char *operand) {
    (void)context;
    (void)operand;
    return false;
}

static int count_lines(const char *text) {
    int count = 1;
    for (; *text; text++)
        count += *text == '\n';
    return count;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena *arena = arena_new();
    char *text = g_malloc0(size + 1);
    memcpy(text, data, size);
    const Source *source = source_new(arena, "/fuzz.cu", text, size);
    int line_count = count_lines(text);
    g_assert(count_lines(source->text) == line_count);

    g_autoptr(GHashTable) macros = g_hash_table_new(g_str_hash, g_str_equal);
    ConditionScope scope = {macros, has_no_include, .pretended = NULL};
    for (int i = 1; i < source->directive_count; i++) {
        const Directive *directive = &source->directives[i];
        g_assert(directive->end_line <= line_count);
        g_assert(source_directive_at(source, directive->line) == directive);
        if (directive->kind == DIRECTIVE_DEFINE)
            g_hash_table_insert(macros, (void *)directive->name, (void *)directive->text);
        else
            condition_holds(&scope, directive->text);
    }
    g_free(text);
    arena_free(arena);
    return 0;
}
