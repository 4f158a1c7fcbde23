// SARIF 2.1.0, for code scanning services and SARIF viewers.
#include <string.h>

#include "lint/engine/results/fix.h"
#include "lint/report/formats.h"
#include "lint/report/printable.h"
#include "rules/registry.h"

#define SCHEMA                                                                                     \
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
#define ROOT_ID "SRCROOT"

static json_t *uri_json(const char *path) {
    g_autofree char *escaped = g_uri_escape_string(path, "/", false);
    return json_sprintf("%s%s", g_path_is_absolute(path) ? "file://" : "", escaped);
}

static json_t *artifact_json(const Report *report, const char *file) {
    const char *path = report_path(report, file);
    return json_pack("{so ss*}", "uri", uri_json(path), "uriBaseId",
                     g_path_is_absolute(path) ? NULL : ROOT_ID);
}

static json_t *region_json(const Report *report, Span span) {
    span = sources_in_characters(report->sources, span);
    return json_pack("{si si si si}", "startLine", span.line, "startColumn", span.column, "endLine",
                     span.end_line, "endColumn", span.end_column);
}

static json_t *location_json(const Report *report, Span span) {
    if (!span.file)
        return json_object();
    return json_pack("{s{so so}}", "physicalLocation", "artifactLocation",
                     artifact_json(report, span.file), "region", region_json(report, span));
}

static json_t *message_json(const char *text) {
    g_autoptr(GString) plain = g_string_new(text);
    // A viewer would take `table[i](0)` for a link and `{0}` for a placeholder.
    g_string_replace(plain, "](", "] (", 0);
    g_string_replace(plain, "{", "{{", 0);
    g_string_replace(plain, "}", "}}", 0);
    return json_pack("{so}", "text", json_text(plain->str));
}

static json_t *fix_json(const Report *report, const Finding *finding) {
    // SARIF wants one change for each file.
    g_autoptr(GHashTable) replacements_by_file = g_hash_table_new(NULL, NULL);
    json_t *changes = json_array();
    for (const Edit *edit = finding->fix; edit; edit = edit->next) {
        json_t *replacements = g_hash_table_lookup(replacements_by_file, edit->span.file);
        if (!replacements) {
            replacements = json_array();
            g_hash_table_insert(replacements_by_file, (void *)edit->span.file, replacements);
            json_array_append_new(changes, json_pack("{so so}", "artifactLocation",
                                                     artifact_json(report, edit->span.file),
                                                     "replacements", replacements));
        }
        json_array_append_new(
            replacements, json_pack("{so s{so}}", "deletedRegion", region_json(report, edit->span),
                                    "insertedContent", "text", json_text(edit->replacement)));
    }
    return json_pack("{so* so}", "description", finding->help ? message_json(finding->help) : NULL,
                     "artifactChanges", changes);
}

static json_t *result_json(const Report *report, const Finding *finding) {
    g_autoptr(GString) text = g_string_new(finding->message);
    if (finding->label)
        g_string_append_printf(text, "\n%s", finding->label);
    json_t *related = json_array();
    for (const Note *note = finding->notes; note; note = note->next) {
        if (!note->span.file) {
            g_string_append_printf(text, "\nnote: %s", note->message);
            continue;
        }
        json_t *location = location_json(report, note->span);
        json_object_set_new(location, "id", json_integer((json_int_t)json_array_size(related) + 1));
        json_object_set_new(location, "message", message_json(note->message));
        json_array_append_new(related, location);
    }
    if (finding->help)
        g_string_append_printf(text, "\nhelp: %s", finding->help);

    json_t *result = json_pack("{ss ss so s[o] so}", "ruleId", finding->rule, "level", "warning",
                               "message", message_json(text->str), "locations",
                               location_json(report, finding->span), "relatedLocations", related);
    json_object_set_new(result, "ruleIndex", json_integer(rule_index(finding->rule)));
    if (fix_is_certain(finding, report->sources))
        json_object_set_new(result, "fixes", json_pack("[o]", fix_json(report, finding)));
    return result;
}

static json_t *rule_json(const RuleEntry *entry) {
    const Rule *rule = entry->rule;
    return json_pack("{ss so so s{ss ss} s{sb ss}}", "id", rule->name, "shortDescription",
                     message_json(rule->summary), "fullDescription", message_json(rule->summary),
                     "help", "text", entry->page, "markdown", entry->page, "defaultConfiguration",
                     "enabled", !rule->is_off_by_default, "level", "warning");
}

void render_sarif(const Report *report) {
    json_t *rules = json_array();
    for (int i = 0; i < rule_count; i++)
        json_array_append_new(rules, rule_json(&rule_registry[i]));
    json_t *results = json_array();
    for (guint i = 0; i < report->findings->items->len; i++)
        json_array_append_new(results, result_json(report, report->findings->items->pdata[i]));
    g_autofree char *root = g_build_path("/", report->root, "/", NULL);
    json_t *driver = json_pack("{ss ss* so}", "name", "cudalint", "version",
                               report->options->version, "rules", rules);
    json_t *run = json_pack("{s{so} s[{sb}] s{s{so}} ss so}", "tool", "driver", driver,
                            "invocations", "executionSuccessful", !report->options->is_partial,
                            "originalUriBaseIds", ROOT_ID, "uri", uri_json(root), "columnKind",
                            "unicodeCodePoints", "results", results);
    append_json(report->out,
                json_pack("{ss ss s[o]}", "$schema", SCHEMA, "version", "2.1.0", "runs", run));
}
