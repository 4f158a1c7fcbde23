#include "lint/engine/results/baseline.h"

#include <stdlib.h>
#include <string.h>

#include "lint/engine/config/file_paths.h"
#include "lint/engine/results/bare_code.h"
#include "lint/engine/results/baseline_file.h"
#include "lint/engine/results/grouping.h"

// A source file as entries see it.
typedef struct {
    const char *name;
    BareCode *code, *code_without_numbers;
} View;

typedef struct {
    Arena *arena;
    Sources *sources;
    const char *folder;
    GHashTable *views; // by path
} Viewer;

// How well an entry fits a finding, from the best. The later ones are for findings that a newer
// cudalint places elsewhere, or gives other notes.
typedef enum { FIT_EXACT, FIT_FEWER_NOTES, FIT_OTHER_NOTES, FIT_MOVED, FIT_NONE } Fit;

typedef struct {
    Fit fit;
    const BaselineEntry *entry;
    Finding *finding;
} Pairing;

static char *path_from(const char *folder, const char *file) {
    g_autofree char *real = realpath(file, NULL);
    const char *below = path_below(folder, real ? real : file);
    if (below)
        return g_strdup(below);
    g_autofree char *from_parent = path_from(path_folder(folder), file);
    return g_strconcat("../", from_parent, NULL);
}

static char *folder_of(const char *baseline) {
    g_autofree char *absolute = g_canonicalize_filename(baseline, NULL);
    g_autofree char *folder = g_path_get_dirname(absolute);
    g_autofree char *real = realpath(folder, NULL);
    return g_strdup(real ? real : folder);
}

static Viewer viewer_new(const char *baseline, Sources *sources) {
    Arena *arena = arena_new();
    return (Viewer){arena, sources, arena_adopt(arena, folder_of(baseline), g_free),
                    arena_table(arena)};
}

static void viewer_clear(Viewer *viewer) {
    arena_free(viewer->arena);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Viewer, viewer_clear)

static const View *view_of(Viewer *viewer, const char *file) {
    View *view = g_hash_table_lookup(viewer->views, file);
    if (view)
        return view;
    Arena *arena = viewer->arena;
    Text text = sources_text(viewer->sources, file);
    g_autofree char *name = file ? path_from(viewer->folder, file) : g_strdup("");
    view = ARENA_NEW(arena, View);
    *view = (View){arena_adopt(arena, g_utf8_make_valid(name, -1), g_free),
                   arena_adopt(arena, bare_code_new(text, true), (GDestroyNotify)bare_code_free),
                   arena_adopt(arena, bare_code_new(text, false), (GDestroyNotify)bare_code_free)};
    g_hash_table_insert(viewer->views, (void *)file, view);
    return view;
}

// Columns may be off where the parser was shown a respelled line.
static size_t offset_of(const Viewer *viewer, Span span) {
    gssize offset = sources_offset(viewer->sources, span.file, span.line, span.column);
    if (offset < 0)
        offset = sources_offset(viewer->sources, span.file, span.line, 1);
    return (size_t)MAX(offset, 0);
}

static CodePlace place_of(Viewer *viewer, Span span, bool keeps_numbers) {
    const View *view = view_of(viewer, span.file);
    char *code = bare_code_statement(keeps_numbers ? view->code : view->code_without_numbers,
                                     offset_of(viewer, span));
    return (CodePlace){view->name, arena_adopt(viewer->arena, code, g_free)};
}

static BaselineEntry *entry_of(Viewer *viewer, const Finding *finding) {
    Arena *arena = viewer->arena;
    BaselineEntry entry = {finding->rule, place_of(viewer, finding->span, true), arena_list(arena)};
    for (const Note *note = finding->notes; note; note = note->next) {
        if (note->span.file) {
            CodePlace place = place_of(viewer, note->span, false);
            g_ptr_array_add(entry.related, arena_copy(arena, &place, sizeof place));
        }
    }
    return arena_copy(arena, &entry, sizeof entry);
}

bool baseline_write(const char *path, const Findings *findings, Sources *sources, GError **error) {
    g_auto(Viewer) viewer = viewer_new(path, sources);
    GPtrArray *entries = arena_list(viewer.arena);
    g_ptr_array_extend(entries, findings->items, NULL, NULL);
    g_ptr_array_sort(entries, grouping_compare);
    for (guint i = 0; i < entries->len; i++)
        entries->pdata[i] = entry_of(&viewer, entries->pdata[i]);
    return baseline_file_write(path, entries, error);
}

static bool stands_at(Viewer *viewer, const CodePlace *place, Span span, bool has_numbers) {
    const View *view = view_of(viewer, span.file);
    return (!place->file || g_str_equal(place->file, view->name)) &&
           bare_code_has_at(has_numbers ? view->code : view->code_without_numbers, place->code,
                            offset_of(viewer, span));
}

static bool stands_at_a_note(Viewer *viewer, const CodePlace *place, const Finding *finding,
                             bool has_numbers) {
    for (const Note *note = finding->notes; note; note = note->next)
        if (note->span.file && stands_at(viewer, place, note->span, has_numbers))
            return true;
    return false;
}

static bool has_all_related(Viewer *viewer, const BaselineEntry *entry, const Finding *finding) {
    for (guint i = 0; i < entry->related->len; i++)
        if (!stands_at_a_note(viewer, entry->related->pdata[i], finding, false))
            return false;
    return true;
}

static bool knows_all_notes(Viewer *viewer, const BaselineEntry *entry, const Finding *finding) {
    for (const Note *note = finding->notes; note; note = note->next) {
        bool is_known = !note->span.file;
        for (guint i = 0; !is_known && i < entry->related->len; i++)
            is_known = stands_at(viewer, entry->related->pdata[i], note->span, false);
        if (!is_known)
            return false;
    }
    return true;
}

// Whether the code that the entry relates is still there, in the files of the finding's trail.
static bool is_related_in_reach(Viewer *viewer, const BaselineEntry *entry,
                                const Finding *finding) {
    for (guint i = 0; i < entry->related->len; i++) {
        const char *code = ((const CodePlace *)entry->related->pdata[i])->code;
        bool is_there =
            bare_code_has(view_of(viewer, finding->span.file)->code_without_numbers, code);
        for (const Note *note = finding->notes; note && !is_there; note = note->next)
            is_there = bare_code_has(view_of(viewer, note->span.file)->code_without_numbers, code);
        if (!is_there)
            return false;
    }
    return true;
}

// An entry for unchecked code stands for all such code in its file.
static bool has_moved(Viewer *viewer, const BaselineEntry *entry, const Finding *finding) {
    if (stands_at_a_note(viewer, &entry->place, finding, true))
        return is_related_in_reach(viewer, entry, finding);
    const View *view = view_of(viewer, finding->span.file);
    return g_str_equal(view->name, entry->place.file) &&
           (finding_is_gap(finding) ||
            (entry->related->len > 0 && has_all_related(viewer, entry, finding))) &&
           bare_code_has(view->code, entry->place.code);
}

// Another launch or caller has a trail of its own, though it may share a statement or two.
static bool has_same_trail(Viewer *viewer, const BaselineEntry *entry, const Finding *finding) {
    guint shared = 0;
    for (guint i = 0; i < entry->related->len; i++) {
        const CodePlace *place = entry->related->pdata[i];
        bool is_shared = stands_at_a_note(viewer, place, finding, false) ||
                         stands_at(viewer, place, finding->span, false);
        if (!is_shared && strstr(place->code, "<<<"))
            return false;
        shared += is_shared;
    }
    return 2 * shared > entry->related->len || entry->related->len == 0;
}

static Fit fit_of(Viewer *viewer, const BaselineEntry *entry, const Finding *finding,
                  bool is_merged) {
    if (!stands_at(viewer, &entry->place, finding->span, true)) {
        bool may_move =
            is_merged ||
            (has_same_trail(viewer, entry, finding) &&
             (entry->related->len > 0 || stands_at_a_note(viewer, &entry->place, finding, true)));
        return may_move && has_moved(viewer, entry, finding) ? FIT_MOVED : FIT_NONE;
    }
    bool has_related = has_all_related(viewer, entry, finding);
    bool knows_notes = knows_all_notes(viewer, entry, finding);
    if (has_related || knows_notes)
        return has_related && knows_notes ? FIT_EXACT : FIT_FEWER_NOTES;
    return (is_merged || has_same_trail(viewer, entry, finding)) &&
                   is_related_in_reach(viewer, entry, finding)
               ? FIT_OTHER_NOTES
               : FIT_NONE;
}

static int compare_fits(const void *a, const void *b) {
    return (int)((const Pairing *)a)->fit - (int)((const Pairing *)b)->fit;
}

static GArray *list_pairings(Viewer *viewer, const BaselineFile *file, const GPtrArray *items) {
    GArray *pairings = g_array_new(false, false, sizeof(Pairing));
    for (guint i = 0; i < items->len; i++) {
        Finding *finding = items->pdata[i];
        for (guint j = 0; j < file->entries->len; j++) {
            const BaselineEntry *entry = file->entries->pdata[j];
            if (!g_str_equal(entry->rule, finding->rule))
                continue;
            Pairing pairing = {fit_of(viewer, entry, finding, file->holds_merged), entry, finding};
            if (pairing.fit != FIT_NONE)
                g_array_append_val(pairings, pairing);
        }
    }
    g_array_sort(pairings, compare_fits);
    return pairings;
}

// Each entry takes one finding, so a copy of a faulty line is new. The set holds both.
static GHashTable *match_entries(Viewer *viewer, const BaselineFile *file, const GPtrArray *items) {
    g_autoptr(GArray) pairings = list_pairings(viewer, file, items);
    GHashTable *taken = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < pairings->len; i++) {
        const Pairing *pairing = &g_array_index(pairings, Pairing, i);
        if (!g_hash_table_contains(taken, pairing->entry) &&
            !g_hash_table_contains(taken, pairing->finding)) {
            g_hash_table_add(taken, (void *)pairing->entry);
            g_hash_table_add(taken, pairing->finding);
        }
    }
    return taken;
}

int baseline_apply(const char *path, Findings *findings, Sources *sources, GError **error) {
    g_auto(Viewer) viewer = viewer_new(path, sources);
    BaselineFile file;
    if (!baseline_file_read(viewer.arena, path, &file, error))
        return -1;
    GPtrArray *items = findings->items;
    g_autoptr(GHashTable) taken = match_entries(&viewer, &file, items);
    g_autoptr(GHashTable) leaders = grouping_leaders(items);
    GHashTable *known_groups = arena_table(viewer.arena);
    for (guint i = 0; i < items->len; i++)
        if (g_hash_table_contains(taken, items->pdata[i]))
            g_hash_table_add(known_groups, g_hash_table_lookup(leaders, items->pdata[i]));
    guint kept = 0;
    for (guint i = 0; i < items->len; i++) {
        void *finding = items->pdata[i];
        if (!g_hash_table_contains(taken, finding) &&
            !(file.holds_merged &&
              g_hash_table_contains(known_groups, g_hash_table_lookup(leaders, finding))))
            items->pdata[kept++] = finding;
    }
    g_ptr_array_set_size(items, (int)kept);
    return (int)g_hash_table_size(known_groups);
}
