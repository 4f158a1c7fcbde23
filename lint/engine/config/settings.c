#include "lint/engine/config/settings.h"

#include <pcre2.h>
#include <string.h>
#include <yaml.h>

#include "lint/base/arena.h"
#include "lint/engine/config/file_paths.h"
#include "rules/registry.h"

#define REPLACEMENT_CHARACTER "\xef\xbf\xbd"

enum { MAX_BUDGET = 10000 };

typedef struct {
    const char *name; // of a rule or a group
    bool is_enabled;
} RuleChoice;

typedef struct {
    pcre2_code *code;
    FunctionRole role;
} RolePattern;

struct Settings {
    Arena *arena;
    const char *folder;
    GPtrArray *choices;       // of RuleChoice
    GPtrArray *flags;         // of char, ended by NULL
    GPtrArray *target_flags;  // likewise
    GPtrArray *instances;     // of char
    GPtrArray *excluded;      // of pcre2_code
    GPtrArray *role_patterns; // of RolePattern
    int budget;
    const char *text;
};

typedef struct {
    Settings *settings;
    const char *path;
    yaml_document_t document;
    GError **error;
} Loader;

typedef struct Key {
    const char *name;
    // A key holds either a list, of which `add` takes each item, or further keys.
    bool (*add)(Loader *loader, const yaml_node_t *item, int detail);
    int detail;
    const struct Key *keys;
} Key;

G_GNUC_PRINTF(3, 4)
static bool fail(Loader *loader, yaml_mark_t mark, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_set_error(loader->error, G_FILE_ERROR, G_FILE_ERROR_INVAL, "%s:%zu:%zu: %s", loader->path,
                mark.line + 1, mark.column + 1, message);
    return false;
}

static const char *text_of(const yaml_node_t *scalar) {
    return (const char *)scalar->data.scalar.value;
}

static bool add_rule(Loader *loader, const yaml_node_t *item, int is_enabled) {
    Settings *settings = loader->settings;
    if (!rule_name_is_known(text_of(item)))
        return fail(loader, item->start_mark,
                    "unknown rule `%s`; `cudalint --list-rules` names them", text_of(item));
    RuleChoice choice = {arena_strdup(settings->arena, text_of(item)), is_enabled};
    g_ptr_array_add(settings->choices, arena_copy(settings->arena, &choice, sizeof choice));
    return true;
}

static bool set_budget(Loader *loader, const yaml_node_t *item, G_GNUC_UNUSED int detail) {
    gint64 budget;
    if (!g_ascii_string_to_signed(text_of(item), 10, 1, MAX_BUDGET, &budget, NULL))
        return fail(loader, item->start_mark, "`budget` takes a whole number from 1 to %d",
                    MAX_BUDGET);
    loader->settings->budget = (int)budget;
    return true;
}

static bool add_target(Loader *loader, const yaml_node_t *item, G_GNUC_UNUSED int detail) {
    Settings *settings = loader->settings;
    if (!g_regex_match_simple("^(sm|compute)_[1-9][0-9]{1,2}[af]?\\z", text_of(item), 0, 0))
        return fail(loader, item->start_mark, "`%s` is no target; write one as `sm_75`",
                    text_of(item));
    const char *number = strchr(text_of(item), '_') + 1;
    g_ptr_array_add(
        settings->target_flags,
        arena_printf(settings->arena, "-gencode=arch=compute_%s,code=%s", number, text_of(item)));
    return true;
}

static void add_flag(Settings *settings, const char *option, const char *value) {
    g_autoptr(GString) flag = g_string_new(option);
    g_string_append(flag, value);
    // nvcc splits a value at its commas.
    g_string_replace(flag, ",", "\\,", 0);
    g_ptr_array_add(settings->flags, arena_strdup(settings->arena, flag->str));
}

static bool add_include(Loader *loader, const yaml_node_t *item, G_GNUC_UNUSED int detail) {
    g_autofree char *written = g_strdelimit(g_strdup(text_of(item)), "\\", '/');
    g_autofree char *folder = g_canonicalize_filename(written, loader->settings->folder);
    add_flag(loader->settings, "-I", folder);
    return true;
}

static bool add_define(Loader *loader, const yaml_node_t *item, G_GNUC_UNUSED int detail) {
    if (!g_regex_match_simple("^[A-Za-z_]\\w*(\\(.*\\))?(=.*)?\\z", text_of(item), 0, 0))
        return fail(loader, item->start_mark, "`%s` is no define; write NAME or NAME=VALUE",
                    text_of(item));
    add_flag(loader->settings, "-D", text_of(item));
    return true;
}

// It is shown to the parser, so it may hold only what names and numbers do.
static bool add_instance(Loader *loader, const yaml_node_t *item, G_GNUC_UNUSED int detail) {
    if (!g_regex_match_simple("^[A-Za-z_][\\w:]*<[\\w:<>, *&+()-]*>(::\\w+)?\\z", text_of(item), 0,
                              0))
        return fail(loader, item->start_mark,
                    "`%s` is no instance; write one in quotes, as 'fill<float, 128>'",
                    text_of(item));
    g_ptr_array_add(loader->settings->instances,
                    arena_strdup(loader->settings->arena, text_of(item)));
    return true;
}

static void pattern_free(void *code) {
    pcre2_code_free(code);
}

static pcre2_code *compile_pattern(Loader *loader, const yaml_node_t *item, uint32_t options) {
    int status = 0;
    size_t offset = 0;
    pcre2_code *code = pcre2_compile(item->data.scalar.value, item->data.scalar.length,
                                     options | PCRE2_MATCH_INVALID_UTF, &status, &offset, NULL);
    if (code)
        return arena_adopt(loader->settings->arena, code, pattern_free);
    PCRE2_UCHAR reason[256];
    pcre2_get_error_message(status, reason, sizeof reason);
    fail(loader, item->start_mark, "bad PCRE2 pattern `%s`: %s, at offset %zu", text_of(item),
         (const char *)reason, offset);
    return NULL;
}

static bool add_exclusion(Loader *loader, const yaml_node_t *item, G_GNUC_UNUSED int detail) {
    pcre2_code *code = compile_pattern(loader, item, 0);
    if (code)
        g_ptr_array_add(loader->settings->excluded, code);
    return code != NULL;
}

static bool add_role(Loader *loader, const yaml_node_t *item, int role) {
    Settings *settings = loader->settings;
    RolePattern pattern = {compile_pattern(loader, item, PCRE2_ANCHORED | PCRE2_ENDANCHORED),
                           (FunctionRole)role};
    if (pattern.code)
        g_ptr_array_add(settings->role_patterns,
                        arena_copy(settings->arena, &pattern, sizeof pattern));
    return pattern.code != NULL;
}

static const Key rule_keys[] = {
    {.name = "enable", .add = add_rule, .detail = true},
    {.name = "disable", .add = add_rule, .detail = false},
    {0},
};

static const Key allocator_keys[] = {
    {.name = "device", .add = add_role, .detail = ROLE_DEVICE_ALLOCATOR},
    {.name = "managed", .add = add_role, .detail = ROLE_MANAGED_ALLOCATOR},
    {.name = "pinned", .add = add_role, .detail = ROLE_PINNED_ALLOCATOR},
    {.name = "host", .add = add_role, .detail = ROLE_HOST_ALLOCATOR},
    {0},
};

static const Key top_keys[] = {
    {.name = "rules", .keys = rule_keys},
    {.name = "targets", .add = add_target},
    {.name = "include", .add = add_include},
    {.name = "defines", .add = add_define},
    {.name = "exclude", .add = add_exclusion},
    {.name = "allocators", .keys = allocator_keys},
    {.name = "barriers", .add = add_role, .detail = ROLE_BARRIER},
    {.name = "instances", .add = add_instance},
    {.name = "budget", .add = set_budget},
    {0},
};

static bool is_empty(const yaml_node_t *node) {
    static const char *const nulls[] = {"~", "null", "Null", "NULL", NULL};
    if (node->type != YAML_SCALAR_NODE)
        return false;
    return node->data.scalar.length == 0 || (node->data.scalar.style == YAML_PLAIN_SCALAR_STYLE &&
                                             g_strv_contains(nulls, text_of(node)));
}

static bool load_item(Loader *loader, const Key *key, const yaml_node_t *item) {
    if (item->type != YAML_SCALAR_NODE || is_empty(item))
        return fail(loader, item->start_mark, "`%s` takes a list of strings, none of them empty",
                    key->name);
    if (strstr(text_of(item), REPLACEMENT_CHARACTER))
        return fail(loader, item->start_mark, "this text is not UTF-8; save the file as UTF-8");
    return key->add(loader, item, key->detail);
}

// One string stands for a list of one.
static bool load_list(Loader *loader, const Key *key, const yaml_node_t *list) {
    if (list->type != YAML_SEQUENCE_NODE)
        return is_empty(list) || load_item(loader, key, list);
    for (const yaml_node_item_t *item = list->data.sequence.items.start;
         item < list->data.sequence.items.top; item++)
        if (!load_item(loader, key, yaml_document_get_node(&loader->document, *item)))
            return false;
    return true;
}

static bool load_keys(Loader *loader, const Key *keys, const yaml_node_t *mapping) {
    if (!mapping || is_empty(mapping))
        return true;
    g_autoptr(GString) names = g_string_new("");
    for (const Key *key = keys; key->name; key++)
        g_string_append_printf(names, "%s%s", key == keys ? "" : ", ", key->name);
    if (mapping->type != YAML_MAPPING_NODE)
        return fail(loader, mapping->start_mark, "expected keys here: %s", names->str);

    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (const yaml_node_pair_t *pair = mapping->data.mapping.pairs.start;
         pair < mapping->data.mapping.pairs.top; pair++) {
        const yaml_node_t *name = yaml_document_get_node(&loader->document, pair->key);
        const yaml_node_t *value = yaml_document_get_node(&loader->document, pair->value);
        if (name->type != YAML_SCALAR_NODE)
            return fail(loader, name->start_mark, "expected a key here: %s", names->str);
        const Key *key = keys;
        while (key->name && strcmp(key->name, text_of(name)) != 0)
            key++;
        if (!key->name)
            return fail(loader, name->start_mark, "unknown key `%s`; the keys here are %s",
                        text_of(name), names->str);
        if (!g_hash_table_add(seen, (void *)key))
            return fail(loader, name->start_mark, "the key `%s` is given twice", key->name);
        if (!(key->keys ? load_keys(loader, key->keys, value) : load_list(loader, key, value)))
            return false;
    }
    return true;
}

static bool load_documents(Loader *loader, yaml_parser_t *parser) {
    while (yaml_parser_load(parser, &loader->document)) {
        const yaml_node_t *root = yaml_document_get_root_node(&loader->document);
        bool is_loaded = load_keys(loader, top_keys, root);
        yaml_document_delete(&loader->document);
        if (!root || !is_loaded)
            return is_loaded;
    }
    return fail(loader, parser->problem_mark, "not valid YAML: %s", parser->problem);
}

static bool load_file(Loader *loader) {
    g_autofree char *bytes = NULL;
    size_t length = 0;
    if (!g_file_get_contents(loader->path, &bytes, &length, loader->error))
        return false;
    if (memchr(bytes, 0, length))
        return fail(loader, (yaml_mark_t){0}, "the file is UTF-16 or binary; save it as UTF-8");
    // Comments may be in any encoding.
    g_autofree char *text = g_utf8_make_valid(bytes, (gssize)length);
    loader->settings->text = arena_strdup(loader->settings->arena, text);
    yaml_parser_t parser;
    yaml_parser_initialize(&parser);
    yaml_parser_set_input_string(&parser, (const unsigned char *)text, strlen(text));
    bool is_loaded = load_documents(loader, &parser);
    yaml_parser_delete(&parser);
    return is_loaded;
}

Settings *settings_load(const char *path, GError **error) {
    Arena *arena = arena_new();
    Settings *settings = ARENA_NEW(arena, Settings);
    *settings = (Settings){.arena = arena,
                           .choices = arena_list(arena),
                           .flags = arena_list(arena),
                           .target_flags = arena_list(arena),
                           .excluded = arena_list(arena),
                           .instances = arena_list(arena),
                           .role_patterns = arena_list(arena),
                           .budget = 1,
                           .text = ""};
    if (path) {
        g_autofree char *absolute = g_canonicalize_filename(path, NULL);
        settings->folder = arena_adopt(arena, g_path_get_dirname(absolute), g_free);
        if (!load_file(&(Loader){.settings = settings, .path = path, .error = error})) {
            settings_free(settings);
            return NULL;
        }
    }
    g_ptr_array_add(settings->flags, NULL);
    g_ptr_array_add(settings->target_flags, NULL);
    return settings;
}

void settings_free(Settings *settings) {
    if (settings)
        arena_free(settings->arena);
}

char *settings_find(const char *folder) {
    char *path = g_build_filename(folder, SETTINGS_FILE_NAME, NULL);
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return path;
    g_free(path);
    g_autofree char *parent = g_path_get_dirname(folder);
    return strcmp(parent, folder) == 0 ? NULL : settings_find(parent);
}

static void apply_choices(const Settings *settings, const char *name, bool *is_enabled) {
    for (guint i = 0; i < settings->choices->len; i++) {
        const RuleChoice *choice = settings->choices->pdata[i];
        if (g_strcmp0(choice->name, name) == 0)
            *is_enabled = choice->is_enabled;
    }
}

void settings_select_rules(const Settings *settings, bool *enabled) {
    for (int i = 0; i < rule_count; i++) {
        apply_choices(settings, rule_registry[i].rule->group, &enabled[i]);
        apply_choices(settings, rule_registry[i].rule->name, &enabled[i]);
    }
}

int settings_budget(const Settings *settings) {
    return settings->budget;
}

const GPtrArray *settings_instances(const Settings *settings) {
    return settings->instances;
}

const char *settings_text(const Settings *settings) {
    return settings->text;
}

const char *const *settings_flags(const Settings *settings) {
    return (const char *const *)settings->flags->pdata;
}

const char *const *settings_target_flags(const Settings *settings) {
    return (const char *const *)settings->target_flags->pdata;
}

static bool matches(const pcre2_code *code, const char *text, size_t length) {
    pcre2_match_data *match = pcre2_match_data_create(1, NULL);
    int status = pcre2_match(code, (PCRE2_SPTR)text, length, 0, 0, match, NULL);
    pcre2_match_data_free(match);
    return status >= 0;
}

bool settings_excludes(const Settings *settings, const char *path) {
    const char *relative = settings->folder ? path_below(settings->folder, path) : NULL;
    if (!relative)
        return false;
    for (guint i = 0; i < settings->excluded->len; i++)
        for (size_t end = strlen(relative); end > 0; end--)
            if ((relative[end] == '\0' || relative[end] == '/') &&
                matches(settings->excluded->pdata[i], relative, end))
                return true;
    return false;
}

FunctionRole settings_role_of(const Settings *settings, const char *function_name) {
    for (guint i = 0; i < settings->role_patterns->len; i++) {
        const RolePattern *pattern = settings->role_patterns->pdata[i];
        if (matches(pattern->code, function_name, strlen(function_name)))
            return pattern->role;
    }
    return ROLE_NONE;
}
