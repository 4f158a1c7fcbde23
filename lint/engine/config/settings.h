// A project's settings, from .cudalint.yaml.
#pragma once

#include <glib.h>

#include "lint/analysis/memory/analysis_options.h"

#define SETTINGS_FILE_NAME ".cudalint.yaml"

typedef struct Settings Settings;

// The nearest settings file in the absolute `folder` or above it, or NULL. The caller frees it.
char *settings_find(const char *folder);

// A NULL `path` gives the defaults. An error's message is one line that starts with its place.
Settings *settings_load(const char *path, GError **error);
void settings_free(Settings *settings);

// Sets or clears the flag of each rule that the settings name; one flag for each registry entry.
void settings_select_rules(const Settings *settings, bool *enabled);
int settings_budget(const Settings *settings);
// Of templates, as in "fill<float, 128>".
const GPtrArray *settings_instances(const Settings *settings);
// The file as it was read; empty for the defaults.
const char *settings_text(const Settings *settings);
// The include folders (absolute) and the defines as nvcc flags. The list ends with NULL.
const char *const *settings_flags(const Settings *settings);
// The targets as nvcc flags, likewise. Targets on the command line take their place.
const char *const *settings_target_flags(const Settings *settings);
// Whether an absolute path, or a folder above it, is excluded.
bool settings_excludes(const Settings *settings, const char *path);
FunctionRole settings_role_of(const Settings *settings, const char *function_name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Settings, settings_free)
