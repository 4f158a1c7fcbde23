#include "lint/front/flags/gpu_targets.h"

#include <string.h>

GArray *targets_new(Arena *arena) {
    return arena_adopt(arena, g_array_new(false, false, sizeof(GpuTarget)),
                       (GDestroyNotify)g_array_unref);
}

static int compare_targets(GpuTarget a, GpuTarget b) {
    return a.arch != b.arch ? a.arch - b.arch : a.suffix - b.suffix;
}

void targets_add(GArray *targets, GpuTarget target) {
    guint i = 0;
    while (i < targets->len && compare_targets(g_array_index(targets, GpuTarget, i), target) < 0)
        i++;
    if (i == targets->len || compare_targets(g_array_index(targets, GpuTarget, i), target) != 0)
        g_array_insert_val(targets, i, target);
}

void targets_add_all(GArray *targets, const GArray *more) {
    for (guint i = 0; i < more->len; i++)
        targets_add(targets, g_array_index(more, GpuTarget, i));
}

// As nvcc has it, `all-major` is the earliest and each sm_*0.
static void add_supported(GArray *targets, int version, bool only_major) {
    static const struct {
        int arch, since, until; // toolkit versions; 0 for still supported
    } supported[] = {
        {35, 0, 12000},  {37, 0, 12000},  {50, 0, 13000},  {52, 0, 13000},      {53, 0, 13000},
        {60, 0, 13000},  {61, 0, 13000},  {62, 0, 13000},  {70, 0, 13000},      {72, 0, 13000},
        {75, 0, 0},      {80, 11000, 0},  {86, 11010, 0},  {87, 11040, 0},      {88, 13000, 0},
        {89, 11080, 0},  {90, 11080, 0},  {100, 12080, 0}, {101, 12080, 13000}, {103, 12090, 0},
        {110, 13000, 0}, {120, 12080, 0}, {121, 12090, 0},
    };
    bool is_earliest = true;
    for (size_t i = 0; i < G_N_ELEMENTS(supported); i++) {
        if (version < supported[i].since || (supported[i].until && version >= supported[i].until))
            continue;
        if (!only_major || is_earliest || supported[i].arch % 10 == 0)
            targets_add(targets, (GpuTarget){supported[i].arch, 0});
        is_earliest = false;
    }
}

bool targets_add_named(GArray *targets, const char *name, int toolkit_version) {
    if (strcmp(name, "all") == 0 || strcmp(name, "all-major") == 0) {
        add_supported(targets, toolkit_version, strcmp(name, "all") != 0);
        return true;
    }
    if (!g_regex_match_simple("^(sm|compute|lto)_[1-9][0-9]{1,2}[af]?\\z", name, G_REGEX_RAW, 0))
        return strcmp(name, "native") == 0;
    char *suffix;
    int arch = (int)g_ascii_strtoll(strchr(name, '_') + 1, &suffix, 10);
    targets_add(targets, (GpuTarget){arch, *suffix});
    return true;
}
