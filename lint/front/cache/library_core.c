#include "lint/front/cache/library_core.h"

// The largest first.
static const struct {
    const char *pattern, *core;
} cores[] = {
    {"^torch/(extension|torch|all|python)\\.h", "torch/all.h"},
    {"^(torch/(types|script)\\.h|ATen/|THC/)", "ATen/ATen.h"},
    {"^thrust/(?!(pair|tuple|complex|version|functional|swap|limits)\\.h|iterator/|detail/)",
     "thrust/device_vector.h"},
    {"^cub/(cub\\.cuh|device/)", "cub/cub.cuh"},
    {"^cub/(block|warp)/", "cub/util_type.cuh"},
    {"^cooperative_groups", "cooperative_groups.h"},
};

const ScanEvent *library_core_choose(const Search *search, const Scan *scan, const char **core) {
    for (size_t i = 0; i < G_N_ELEMENTS(cores); i++) {
        g_autoptr(GRegex) regex = g_regex_new(cores[i].pattern, G_REGEX_RAW, 0, NULL);
        for (guint e = 0; e < scan->events->len; e++) {
            const ScanEvent *event = scan->events->pdata[e];
            if (!event->header || !g_regex_match(regex, event->header, 0, NULL) ||
                search_find(search, search->main_file, cores[i].core, false).kind != HEADER_SYSTEM)
                continue;
            *core = cores[i].core;
            return event;
        }
    }
    return NULL;
}
