#include "lint/engine/config/project.h"

#include <string.h>

#include "lint/engine/config/file_paths.h"
#include "lint/front/database.h"
#include "rules/registry.h"

// A table holds NULL for what failed to load, so that it is tried once.
typedef struct Projects {
    CompileFlags *request_flags;
    Database *request_database;
    GHashTable *project_of_folder, *project_of_settings;
    GHashTable *database_path_of_folder, *database_of_path;
    GHashTable *flags_of_file;
} Projects;

static const char all_rules[] = "all";

static CompileFlags *new_flags(Run *run) {
    return arena_adopt(run->arena, flags_new(), (GDestroyNotify)flags_free);
}

static CompileFlags *read_flags(Run *run, const char *const *words) {
    CompileFlags *flags = new_flags(run);
    while (words && *words) {
        g_autoptr(GError) error = NULL;
        int taken = flags_take(flags, words, path_intern("."), &error);
        if (taken <= 0) {
            if (error)
                run_fail(run, "%s", error->message);
            else
                run_fail(run, "unknown compiler flag '%s'", *words);
            return NULL;
        }
        words += taken;
    }
    return flags;
}

static bool are_rule_names(Run *run, const char *const *names) {
    for (; names && *names; names++) {
        if (strcmp(*names, all_rules) != 0 && !rule_name_is_known(*names)) {
            run_fail(run, "unknown rule '%s' (see --list-rules)", *names);
            return false;
        }
    }
    return true;
}

static Database *load_database(Run *run, const char *path) {
    g_autoptr(GError) error = NULL;
    Database *database = database_load(path, &error);
    if (!database) {
        run_fail(run, "%s", error->message);
        return NULL;
    }
    return arena_adopt(run->arena, database, (GDestroyNotify)database_free);
}

bool project_start(Run *run) {
    const EngineRequest *request = run->request;
    Projects *projects = run->projects = ARENA_NEW(run->arena, Projects);
    projects->project_of_folder = arena_table(run->arena);
    projects->project_of_settings = arena_table(run->arena);
    projects->database_path_of_folder = arena_table(run->arena);
    projects->database_of_path = arena_table(run->arena);
    projects->flags_of_file = arena_table(run->arena);
    projects->request_flags = read_flags(run, request->flags);
    if (!projects->request_flags || !are_rule_names(run, request->enable) ||
        !are_rule_names(run, request->disable))
        return false;
    if (request->build_folder)
        projects->request_database = load_database(run, path_intern(request->build_folder));
    return !request->build_folder || projects->request_database;
}

static bool lists(const char *const *names, const char *name) {
    return names && name && g_strv_contains(names, name);
}

// A rule's own name counts for more than its group's, that for more than "all", and then
// --disable for more than --enable.
static bool *select_rules(Run *run, const Settings *settings) {
    const EngineRequest *request = run->request;
    bool *enabled = ARENA_ARRAY(run->arena, bool, rule_count + 1);
    for (int i = 0; i < rule_count; i++)
        enabled[i] = !rule_registry[i].rule->is_off_by_default;
    settings_select_rules(settings, enabled);
    for (int i = 0; i < rule_count; i++) {
        const char *names[] = {all_rules, rule_registry[i].rule->group,
                               rule_registry[i].rule->name};
        for (size_t j = 0; j < G_N_ELEMENTS(names); j++)
            enabled[i] = (enabled[i] || lists(request->enable, names[j])) &&
                         !lists(request->disable, names[j]);
    }
    return enabled;
}

static Project *load_project(Run *run, const char *settings_path) {
    g_autoptr(GError) error = NULL;
    Settings *settings = settings_load(settings_path, &error);
    if (!settings) {
        run_fail(run, "%s", error->message);
        return NULL;
    }
    Project *project = ARENA_NEW(run->arena, Project);
    project->settings = arena_adopt(run->arena, settings, (GDestroyNotify)settings_free);
    project->enabled = select_rules(run, settings);
    return project;
}

const Project *project_of_folder(Run *run, const char *folder) {
    Projects *projects = run->projects;
    void *project;
    if (g_hash_table_lookup_extended(projects->project_of_folder, folder, NULL, &project))
        return project;
    g_autofree char *found = settings_find(folder);
    const char *path = g_intern_string(found);
    if (!g_hash_table_lookup_extended(projects->project_of_settings, path, NULL, &project)) {
        project = load_project(run, path);
        g_hash_table_insert(projects->project_of_settings, (void *)path, project);
    }
    g_hash_table_insert(projects->project_of_folder, (void *)folder, project);
    return project;
}

// Sets `database` to NULL if there is none.
static bool find_database(Run *run, const char *file, Database **database) {
    Projects *projects = run->projects;
    *database = projects->request_database;
    if (*database)
        return true;
    const char *folder = path_folder(file);
    void *path;
    if (!g_hash_table_lookup_extended(projects->database_path_of_folder, folder, NULL, &path)) {
        g_autofree char *found = database_find(folder);
        path = (void *)g_intern_string(found);
        g_hash_table_insert(projects->database_path_of_folder, (void *)folder, path);
    }
    if (!path)
        return true;
    if (!g_hash_table_contains(projects->database_of_path, path))
        g_hash_table_insert(projects->database_of_path, path, load_database(run, path));
    *database = g_hash_table_lookup(projects->database_of_path, path);
    return *database;
}

static CompileFlags *gather_flags(Run *run, const char *file) {
    const Project *project = project_of_folder(run, path_folder(file));
    Database *database;
    if (!project || !find_database(run, file, &database))
        return NULL;
    g_autoptr(GError) error = NULL;
    CompileFlags *flags = database ? database_flags(database, file, &error) : flags_new();
    if (error) {
        run_fail(run, "%s", error->message);
        return NULL;
    }
    arena_adopt(run->arena, flags, (GDestroyNotify)flags_free);
    const CompileFlags *layers[] = {read_flags(run, settings_flags(project->settings)),
                                    read_flags(run, settings_target_flags(project->settings)),
                                    run->projects->request_flags};
    for (size_t i = 0; i < G_N_ELEMENTS(layers); i++) {
        if (!layers[i])
            return NULL;
        flags_merge(flags, layers[i]);
    }
    for (CompileFlags *each = flags; each; each = each->next)
        g_ptr_array_extend(each->instances, (GPtrArray *)settings_instances(project->settings),
                           NULL, NULL);
    if (flags_add_environment(flags, &error))
        return flags;
    run_fail(run, "%s", error->message);
    return NULL;
}

CompileFlags *project_flags(Run *run, const char *file) {
    GHashTable *known = run->projects->flags_of_file;
    if (!g_hash_table_contains(known, file))
        g_hash_table_insert(known, (void *)file, gather_flags(run, file));
    return g_hash_table_lookup(known, file);
}

bool project_compiles(Run *run, const char *file) {
    Database *database;
    return find_database(run, file, &database) && database && database_has(database, file);
}

const GPtrArray *project_database_files(Run *run) {
    const Database *database = run->projects->request_database;
    return database ? database_files(database) : arena_list(run->arena);
}
