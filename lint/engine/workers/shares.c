#include "lint/engine/workers/shares.h"

#include "lint/engine/workers/wire.h"

enum { MOST_SHARES = 16, LEAST_WORK = 500000, BYTES_FOR_WORK = 30 };

void shares_add_unit(GVariantBuilder *list, guint variant) {
    g_variant_builder_add(list, "(uu^aay)", variant, 0, (const char *[]){NULL});
}

void shares_add_deferred(GVariantBuilder *list, guint variant, const Share *first,
                         gsize code_bytes) {
    const GPtrArray *deferred = first->deferred;
    int64_t work = first->kernel_work / MAX(first->kernel_count, 1) * deferred->len;
    // So that no more than a third of a share goes to what the others do too.
    int64_t overhead = first->host_work + (int64_t)code_bytes / BYTES_FOR_WORK;
    guint count = (guint)CLAMP(work / MAX(2 * overhead, LEAST_WORK), 1, MOST_SHARES);
    for (guint rank = 0; rank < MIN(count, deferred->len); rank++) {
        g_autoptr(GPtrArray) kernels = g_ptr_array_new();
        for (guint i = rank; i < deferred->len; i += count)
            g_ptr_array_add(kernels, deferred->pdata[i]);
        g_ptr_array_add(kernels, NULL);
        g_variant_builder_add(list, "(uu^aay)", variant, rank + 1, kernels->pdata);
    }
}

static int compare_replies(const void *a, const void *b) {
    guint variants[2], ranks[2];
    g_variant_lookup(*(GVariant *const *)a, "share", "(uu)", &variants[0], &ranks[0]);
    g_variant_lookup(*(GVariant *const *)b, "share", "(uu)", &variants[1], &ranks[1]);
    return variants[0] != variants[1] ? (int)variants[0] - (int)variants[1]
                                      : (int)ranks[0] - (int)ranks[1];
}

// Joins lists, or tuples of lists member by member. The result is floating.
static GVariant *join_values(const GPtrArray *values) {
    GVariant *first = values->pdata[0];
    bool is_list = g_variant_is_of_type(first, G_VARIANT_TYPE_ARRAY);
    GVariantBuilder joined = G_VARIANT_BUILDER_INIT(g_variant_get_type(first));
    for (guint i = 0; is_list && i < values->len; i++) {
        for (gsize j = 0; j < g_variant_n_children(values->pdata[i]); j++) {
            g_autoptr(GVariant) item = g_variant_get_child_value(values->pdata[i], j);
            g_variant_builder_add_value(&joined, item);
        }
    }
    for (gsize j = 0; !is_list && j < g_variant_n_children(first); j++) {
        g_autoptr(GPtrArray) members =
            g_ptr_array_new_with_free_func((GDestroyNotify)g_variant_unref);
        for (guint i = 0; i < values->len; i++)
            g_ptr_array_add(members, g_variant_get_child_value(values->pdata[i], j));
        g_variant_builder_add_value(&joined, join_values(members));
    }
    return g_variant_builder_end(&joined);
}

static GVariant *join_entries(const GPtrArray *replies, const char *key) {
    g_autoptr(GPtrArray) values = g_ptr_array_new_with_free_func((GDestroyNotify)g_variant_unref);
    for (guint i = 0; i < replies->len; i++)
        g_ptr_array_add(values, g_variant_lookup_value(replies->pdata[i], key, NULL));
    return join_values(values);
}

static char *trail_as_cause(Finding finding) {
    finding.effect_of = NULL;
    return finding_trail(&finding);
}

// The host's rules run in every share, but only one may have seen what explains a finding.
static void spread_causes(Findings *findings) {
    g_autoptr(GHashTable) causes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < findings->items->len; i++) {
        const Finding *finding = findings->items->pdata[i];
        if (finding->effect_of)
            g_hash_table_insert(causes, trail_as_cause(*finding), (void *)finding->effect_of);
    }
    for (guint i = 0; i < findings->items->len; i++) {
        Finding *finding = findings->items->pdata[i];
        g_autofree char *trail = trail_as_cause(*finding);
        if (!finding->effect_of)
            finding->effect_of = g_hash_table_lookup(causes, trail);
    }
}

GVariant *shares_join(GPtrArray *replies) {
    if (replies->len == 1)
        return g_variant_ref(replies->pdata[0]);
    g_ptr_array_sort(replies, compare_replies);
    g_autoptr(GVariant) all = g_variant_ref_sink(join_entries(replies, "findings"));
    g_autoptr(Findings) findings = wire_to_findings(all);
    spread_causes(findings);
    GVariantDict reply = G_VARIANT_DICT_INIT(replies->pdata[0]);
    g_variant_dict_insert_value(&reply, "findings", wire_from_findings(findings));
    g_variant_dict_insert_value(&reply, "coverage", join_entries(replies, "coverage"));
    g_variant_dict_insert_value(&reply, "links", join_entries(replies, "links"));
    return g_variant_ref_sink(g_variant_dict_end(&reply));
}
