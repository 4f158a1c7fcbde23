// A key names a file and the way to read or check it, so each edit replaces the reply of the last.
#include "lint/engine/workers/kept_replies.h"

#include <inttypes.h>

#include "lint/front/premises.h"
#include "rules/registry.h"

// The limits are part of it, since a reply shows that the work fits them.
static char *parse_key(Run *run, Job *job) {
    if (!job->translation_unit_key) {
        g_autofree char *premises = premises_before_parse(run->tree, job->file, job->flags);
        job->translation_unit_key = arena_printf(run->arena, "%d %d %s", run->request->time_limit,
                                                 run->request->memory_limit, premises);
        for (guint i = 0; job->sought && i < job->sought->len; i++) {
            g_autofree char *place = finding_place("", g_array_index(job->sought, Span, i));
            job->translation_unit_key =
                arena_printf(run->arena, "%s%s", job->translation_unit_key, place);
        }
    }
    return g_strconcat("parse ", job->translation_unit_key, NULL);
}

// A run may check a job again when more files are in sight, and each of those replies is kept.
static char *check_key(const Run *run, const Job *job) {
    GString *key = g_string_new("");
    g_string_printf(key, "check %d %d ", run->covers_projects, job->check_count);
    if (job_is_focused(job))
        g_string_append_printf(key, "role %d ", job->role);
    for (guint i = 0; job_is_focused(job) && i < run->inputs->len; i++)
        g_string_append_printf(key, "%s\n", ((const Input *)run->inputs->pdata[i])->file);
    for (int i = 0; i < rule_count; i++)
        g_string_append_c(key, job->project->enabled[i] ? '+' : '-');
    for (int axis = 0; axis < 3; axis++)
        g_string_append_printf(key, " %" PRId64 " %" PRId64, run->request->grid[axis],
                               run->request->block[axis]);
    g_string_append_printf(key, "\n%s\n%s", job->translation_unit_key,
                           settings_text(job->project->settings));
    return g_string_free(key, false);
}

static bool parse_holds(Run *run, GVariant *reply) {
    g_autoptr(GVariant) premises = g_variant_lookup_value(reply, "premises", NULL);
    return premises_hold(run->tree, premises, run->answers);
}

static bool check_holds(const Job *job, const Linker *linker, GVariant *reply) {
    g_autoptr(GVariant) links = g_variant_lookup_value(reply, "links", NULL);
    guint64 digest = 0;
    g_variant_lookup(reply, "digest", "t", &digest);
    return digest == job->digest && linker_premises_hold(linker, job, links);
}

GVariant *kept_reply_get(Run *run, Job *job, const Linker *linker) {
    if (!run->store)
        return NULL;
    g_autofree char *key = linker ? check_key(run, job) : parse_key(run, job);
    g_autoptr(GVariant) reply = result_store_get(run->store, key);
    bool holds = reply && (linker ? check_holds(job, linker, reply) : parse_holds(run, reply));
    return holds ? g_steal_pointer(&reply) : NULL;
}

GVariant *kept_reply_put(Run *run, Job *job, const Linker *linker, GVariant *reply) {
    g_autoptr(GVariant) premises =
        g_variant_lookup_value(reply, linker ? "links" : "premises", NULL);
    if (!run->store || !premises)
        return g_variant_ref(reply);
    g_autofree char *key = linker ? check_key(run, job) : parse_key(run, job);
    return result_store_put(run->store, key, reply);
}
