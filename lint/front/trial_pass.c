#include "lint/front/trial_pass.h"

#include <string.h>

#include "lint/front/clang/invocation.h"
#include "lint/front/compat/respell.h"

// clang reports an instance's error only once, so one failure can hide the next.
enum { PARSE_LIMIT = 5 };

// One list of a trial's choices, and how far down it the failures have come.
typedef struct {
    const Trial *trial;
    const GPtrArray *instances;
    guint rank;
} Slot;

static const char *instance_in(const Slot *slot) {
    return slot->rank < slot->instances->len ? slot->instances->pdata[slot->rank] : NULL;
}

// Slot i stands on line i + 1 of a file of this name, so that an error's notes tell whose it is.
static const char *text_of(Arena *arena, const GArray *slots, const char *name) {
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "\n\n#line 1 \"%s\"\n", name);
    for (guint i = 0; i < slots->len; i++) {
        const Slot *slot = &g_array_index(slots, Slot, i);
        if (instance_in(slot) && slot->trial->is_class)
            g_string_append_printf(text, "template class %s;", instance_in(slot));
        else if (instance_in(slot))
            g_string_append_printf(text,
                                   "inline __host__ __device__ void %s_%u() { auto wanted = &%s; }",
                                   name, i, instance_in(slot));
        g_string_append_c(text, '\n');
    }
    return arena_strdup(arena, text->str);
}

static void blame(CXDiagnostic diagnostic, const char *name, GHashTable *lines) {
    CXString file;
    unsigned line;
    clang_getPresumedLocation(clang_getDiagnosticLocation(diagnostic), &file, &line, NULL);
    if (g_strcmp0(clang_getCString(file), name) == 0)
        g_hash_table_add(lines, GUINT_TO_POINTER(line));
    clang_disposeString(file);
    CXDiagnosticSet notes = clang_getChildDiagnostics(diagnostic);
    for (unsigned i = 0; notes && i < clang_getNumDiagnosticsInSet(notes); i++)
        blame(clang_getDiagnosticInSet(notes, i), name, lines);
}

// Another number or another type of number may cure these. The rest want a class.
static bool is_curable(CXDiagnostic error) {
    CXString message = clang_getDiagnosticSpelling(error);
    bool result = g_regex_match_simple("^static assertion|invalid operands|not an integer|is "
                                       "ambiguous|cannot initialize|size|zero|"
                                       "call to '(atomic|__)|undefined template",
                                       clang_getCString(message), G_REGEX_RAW, 0);
    clang_disposeString(message);
    return result;
}

// Returns whether any slot failed. `gives_up` leaves those with no instance.
static bool advance_failed(const Pass *pass, GArray *slots, const char *name, bool gives_up) {
    g_autoptr(GHashTable) lines = g_hash_table_new(NULL, NULL),
                          curable = g_hash_table_new(NULL, NULL);
    CXDiagnosticSet all = clang_getDiagnosticSetFromTU(pass->parsed);
    for (unsigned i = 0; i < clang_getNumDiagnosticsInSet(all); i++) {
        CXDiagnostic error = clang_getDiagnosticInSet(all, i);
        if (errors_is_failure(error))
            blame(error, name, lines);
        if (errors_is_failure(error) && is_curable(error))
            blame(error, name, curable);
    }
    for (guint i = 0; i < slots->len; i++) {
        Slot *slot = &g_array_index(slots, Slot, i);
        if (g_hash_table_contains(lines, GUINT_TO_POINTER(i + 1)))
            slot->rank = gives_up || !g_hash_table_contains(curable, GUINT_TO_POINTER(i + 1))
                             ? slot->instances->len
                             : slot->rank + 1;
    }
    return g_hash_table_size(lines) > 0;
}

static bool has_instance(const GArray *slots) {
    for (guint i = 0; i < slots->len; i++)
        if (instance_in(&g_array_index(slots, Slot, i)))
            return true;
    return false;
}

Pass *trial_pass(Account *account, const Pass *pass, Plan *plan, GArray *made) {
    Arena *arena = account->arena;
    g_autoptr(GArray) slots = g_array_new(false, false, sizeof(Slot));
    for (guint i = 0; i < account->trials->len; i++) {
        const Trial *trial = account->trials->pdata[i];
        g_hash_table_add(account->tried, (void *)trial->key);
        for (guint c = 0; c < trial->choices->len; c++)
            g_array_append_vals(slots, &(Slot){trial, trial->choices->pdata[c], 0}, 1);
    }
    const char *name = arena_printf(arena, TRIAL_PREFIX "%u", g_hash_table_size(account->tried));
    Plan other = *plan;
    other.ignores_access = true;
    for (int count = 1; count <= PARSE_LIMIT && has_instance(slots); count++) {
        other.edits =
            respell_append(arena, plan->edits, pass->scan->main, text_of(arena, slots, name));
        g_autoptr(Pass) rival = pass_run(&other, NULL);
        if (!rival)
            return NULL;
        if (advance_failed(rival, slots, name, count >= PARSE_LIMIT - 2))
            continue;
        for (guint i = 0; i < slots->len; i++) {
            const Slot *slot = &g_array_index(slots, Slot, i);
            if (instance_in(slot))
                g_array_append_vals(made, &(IrTrial){slot->trial->extent, instance_in(slot)}, 1);
        }
        *plan = other;
        return g_steal_pointer(&rival);
    }
    return NULL;
}
