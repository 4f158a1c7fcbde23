// Tells the engine which findings have one cause.
#include "rules/rule.h"

// By place and name, so that the instances of a template, and the files that include it, agree.
void group_by_kernel(RuleContext *context, Finding *finding) {
    Span span = context->run ? context->run->launch->kernel->span : context->host->root->span;
    finding->cause = text(context, "%s:%d:%d", span.file, span.line, span.column);
}

void group_by_memory(RuleContext *context, Finding *finding) {
    const Object *object = g_hash_table_lookup(context->subjects, finding);
    group_by_kernel(context, finding);
    finding->cause = text(context, "%s %s %d:%d", finding->cause, name_of(context, NULL, object),
                          object->span.line, object->span.column);
}

void group_with_like(RuleContext *context, Finding *finding, const void *key) {
    const void *keys[] = {g_intern_string(finding->cause), key};
    for (size_t i = G_N_ELEMENTS(keys); i-- > 0;)
        if (g_hash_table_contains(context->causes, keys[i]))
            finding->cause = g_hash_table_lookup(context->causes, keys[i]);
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
        g_hash_table_insert(context->causes, (void *)keys[i], (void *)finding->cause);
}

void mark_repeat(RuleContext *context, Finding *finding, const Finding *first) {
    g_hash_table_insert(context->repeats, finding, (void *)first);
}

void mark_if_repeated(RuleContext *context, Finding *finding, GHashTable *firsts, const void *key) {
    const Finding *first = g_hash_table_lookup(firsts, key);
    if (first)
        mark_repeat(context, finding, first);
    else
        g_hash_table_insert(firsts, (void *)key, finding);
}

bool is_reported(const RuleContext *context, Span span, const Object *subject) {
    const GPtrArray *items = context->findings->items;
    for (guint i = items->len; i-- > context->first_of_hook;) {
        const Finding *finding = items->pdata[i];
        if (span_same_start(finding->span, span) &&
            g_hash_table_lookup(context->subjects, finding) == subject)
            return true;
    }
    return false;
}
