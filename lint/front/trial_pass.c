#include "lint/front/trial_pass.h"

#include <string.h>

#include "lint/front/clang/system_text.h"
#include "lint/front/compat/respell.h"
#include "lint/front/parse/probe.h"

enum { PROBES_FOR_INSTANCE = 40, PROBES_FOR_PASS = 96 };

// One instance that is wanted.
typedef struct {
    const Trial *trial;
    InstanceSearch *search;
    const char *instance; // NULL once it is given up
    int error_count;
    bool wants_class; // so no other number or type of number will do
    GString *evidence;
} Slot;

// Slot i stands on line i + 1 of a file of this name, so that an error's notes tell whose it is.
static const char *text_of(Arena *arena, const Slot *slots, guint count, const char *name) {
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "\n\n#line 1 \"%s\"\n", name);
    for (guint i = 0; i < count; i++) {
        if (slots[i].instance && slots[i].trial->is_class)
            g_string_append_printf(text, "template class %s;", slots[i].instance);
        else if (slots[i].instance)
            g_string_append_printf(
                text, "inline __host__ __device__ void %s_%u() { %sauto wanted = &%s; }", name, i,
                slots[i].trial->scope, slots[i].instance);
        g_string_append_c(text, '\n');
    }
    return arena_strdup(arena, text->str);
}

// From the start of the line to the end of the statement. libclang is slow to find a file's text.
static void add_statement(GString *evidence, SourceTree *sources, CXSourceLocation location) {
    enum { LONGEST = 400 };
    CXFile file;
    unsigned line, column;
    size_t size;
    clang_getFileLocation(location, &file, &line, &column, NULL);
    const char *name = invocation_file_name(file);
    bool is_users =
        name && !invocation_is_made_up(name) && !clang_Location_isInSystemHeader(location);
    g_autofree char *read = name && !is_users ? system_text_read(file, &size) : NULL;
    const char *text = is_users ? source_tree_read(sources, name)->text : read;
    for (; text && line > 1; line--)
        text = strchr(text, '\n') ? strchr(text, '\n') + 1 : NULL;
    if (!text)
        return;
    size_t offset = strnlen(text, column - 1);
    g_string_append_len(evidence, text,
                        (gssize)(offset + MIN(strcspn(text + offset, ";{"), LONGEST)));
    g_string_append_c(evidence, '\n');
}

// The line of the slot that the diagnostic or one of its notes points at; or 0. `evidence`, which
// is slow to gather, may be NULL.
static unsigned trace(SourceTree *sources, CXDiagnostic diagnostic, const char *name,
                      GString *evidence) {
    CXString file;
    unsigned line;
    clang_getPresumedLocation(clang_getDiagnosticLocation(diagnostic), &file, &line, NULL);
    line = g_strcmp0(clang_getCString(file), name) == 0 ? line : 0;
    clang_disposeString(file);
    if (!line && evidence)
        add_statement(evidence, sources, clang_getDiagnosticLocation(diagnostic));
    CXDiagnosticSet notes = clang_getChildDiagnostics(diagnostic);
    for (unsigned i = 0; notes && i < clang_getNumDiagnosticsInSet(notes) && !line; i++)
        line = trace(sources, clang_getDiagnosticInSet(notes, i), name, evidence);
    return line;
}

static bool wants_class(CXDiagnostic error) {
    CXString message = clang_getDiagnosticSpelling(error);
    bool result =
        g_regex_match_simple("^(type '(float|int)' cannot be used prior to|member reference (base "
                             ")?type '(const )?(float|int)'|"
                             "called object type '(const )?(float|int)'|subscripted value is not)",
                             clang_getCString(message), G_REGEX_RAW, 0);
    clang_disposeString(message);
    return result;
}

// Returns whether any slot has errors. clang names the instance only with the first error of a run
// of them.
static bool count_errors(SourceTree *sources, CXTranslationUnit parsed, Slot *slots, guint count,
                         const char *name) {
    for (guint i = 0; i < count; i++) {
        slots[i].error_count = 0;
        slots[i].wants_class = false;
        g_string_truncate(slots[i].evidence, 0);
    }
    Slot *slot = NULL;
    CXDiagnosticSet all = clang_getDiagnosticSetFromTU(parsed);
    for (unsigned i = 0; i < clang_getNumDiagnosticsInSet(all); i++) {
        CXDiagnostic error = clang_getDiagnosticInSet(all, i);
        if (clang_getDiagnosticSeverity(error) < CXDiagnostic_Error)
            continue;
        unsigned line = trace(sources, error, name, NULL);
        slot = line > 0 && line <= count ? &slots[line - 1] : slot;
        if (!slot || !errors_is_failure(error))
            continue;
        // The later errors may only follow from the first.
        if (slot->error_count++ == 0) {
            CXString message = clang_getDiagnosticSpelling(error);
            g_string_printf(slot->evidence, "%s\n", clang_getCString(message));
            clang_disposeString(message);
            trace(sources, error, name, slot->evidence);
        }
        slot->wants_class |= wants_class(error);
    }
    bool has_errors = false;
    for (guint i = 0; i < count; i++)
        has_errors |= slots[i].error_count > 0;
    return has_errors;
}

static void move_on(Slot *slot) {
    instance_search_reject(slot->search, slot->error_count, slot->evidence->str);
    slot->instance = slot->wants_class ? NULL : instance_search_current(slot->search);
}

// Some of what only nvcc accepts is no error until it is instantiated.
static bool respell(Arena *arena, CXTranslationUnit parsed, Plan *plan) {
    const GPtrArray *edits = respell_find(arena, parsed, plan->search->sources, plan->edits);
    plan->edits = edits ? edits : plan->edits;
    return edits;
}

typedef struct {
    Arena *arena;
    Plan *plan;
    const Scan *scan;
    const char *name;
    Probe *probe;
    int probes_left;
} Repair;

// It is compiled alone, since clang reports only once an error that two instances share.
static void repair_slot(Repair *repair, Slot *slot) {
    for (int count = 0; slot->instance && count < PROBES_FOR_INSTANCE && repair->probes_left-- > 0;
         count++) {
        if (!repair->probe)
            repair->probe = probe_new(repair->plan, repair->scan);
        CXTranslationUnit parsed =
            probe_compile(repair->probe, text_of(repair->arena, slot, 1, repair->name));
        repair->plan->search->sources->parse_count++;
        if (!parsed)
            break;
        if (!count_errors(repair->plan->search->sources, parsed, slot, 1, repair->name))
            return;
        if (respell(repair->arena, parsed, repair->plan))
            g_clear_pointer(&repair->probe, probe_free);
        else
            move_on(slot);
    }
    slot->instance = NULL;
}

static void repair_slots(Repair repair, GArray *slots) {
    for (guint i = 0; i < slots->len; i++) {
        Slot *slot = &g_array_index(slots, Slot, i);
        if (i > 0 && slot[-1].trial == slot->trial && !slot->trial->is_named) {
            instance_search_follow(slot->search, slot[-1].search);
            slot->instance = slot[-1].instance ? instance_search_current(slot->search) : NULL;
        } else if (slot->error_count > 0) {
            move_on(slot);
        }
        repair_slot(&repair, slot);
    }
    g_clear_pointer(&repair.probe, probe_free);
}

static const GPtrArray *searches_of(const Account *account, const Trial *trial) {
    return account->makes_up ? trial->made_up : trial->given;
}

static bool is_open(const Account *account, const Trial *trial) {
    return searches_of(account, trial)->len > 0 &&
           !g_hash_table_contains(account->tried, trial->key);
}

static bool has_open_caller(const Account *account, const Trial *trial, GHashTable *seen) {
    g_hash_table_add(seen, (void *)trial);
    for (guint i = 0; i < trial->callers->len; i++) {
        const Trial *caller = trial->callers->pdata[i];
        if (!g_hash_table_contains(seen, caller) &&
            (is_open(account, caller) || has_open_caller(account, caller, seen)))
            return true;
    }
    return false;
}

static void free_text(void *text) {
    g_string_free(text, true);
}

// A template that calls another knows that one's arguments best, so the outermost go first.
static void fill_slots(Account *account, GArray *slots) {
    Arena *arena = account->arena;
    // Names alone can make a circle of callers.
    for (int takes_all = 0; takes_all < 2 && slots->len == 0; takes_all++) {
        for (guint i = 0; i < account->trials->len; i++) {
            const Trial *trial = account->trials->pdata[i];
            if (!is_open(account, trial) ||
                (!takes_all && has_open_caller(account, trial, arena_table(arena))))
                continue;
            for (guint s = 0; s < searches_of(account, trial)->len; s++) {
                InstanceSearch *search = searches_of(account, trial)->pdata[s];
                Slot slot = {trial, search, instance_search_current(search),
                             .evidence = arena_adopt(arena, g_string_new(NULL), free_text)};
                g_array_append_val(slots, slot);
            }
        }
    }
    for (guint i = 0; i < slots->len; i++)
        g_hash_table_add(account->tried, (void *)g_array_index(slots, Slot, i).trial->key);
}

static void list_instances(const Account *account, const GArray *slots, GArray *made) {
    for (guint i = 0; i < slots->len; i++) {
        const Slot *slot = &g_array_index(slots, Slot, i);
        if (slot->instance && (i == 0 || g_strcmp0(slot[-1].instance, slot->instance) != 0))
            g_array_append_vals(
                made, &(IrTrial){slot->trial->extent, slot->instance, account->makes_up}, 1);
    }
}

static bool has_instance(const GArray *slots) {
    for (guint i = 0; i < slots->len; i++)
        if (g_array_index(slots, Slot, i).instance)
            return true;
    return false;
}

static Pass *run_with_slots(Arena *arena, Plan *plan, const Pass *pass, const GArray *slots,
                            const char *name) {
    plan->edits =
        respell_append(arena, plan->edits, pass->scan->main,
                       text_of(arena, (const Slot *)(void *)slots->data, slots->len, name));
    return pass_run(plan, NULL);
}

Pass *trial_pass(Account *account, const Pass *pass, Plan *plan, GArray *made) {
    enum { PARSE_LIMIT = 3 };
    Arena *arena = account->arena;
    g_autoptr(GArray) slots = g_array_new(false, false, sizeof(Slot));
    fill_slots(account, slots);
    Slot *all = (Slot *)(void *)slots->data;
    const char *name = arena_printf(arena, TRIAL_PREFIX "%d_%u", account->makes_up,
                                    g_hash_table_size(account->tried));
    Plan base = *plan;
    base.ignores_access = true;
    for (int count = 0; count < PARSE_LIMIT && has_instance(slots); count++) {
        Plan other = base;
        g_autoptr(Pass) rival = run_with_slots(arena, &other, pass, slots, name);
        if (!rival)
            return NULL;
        if (!count_errors(plan->search->sources, rival->parsed, all, slots->len, name)) {
            list_instances(account, slots, made);
            *plan = other;
            return g_steal_pointer(&rival);
        }
        bool is_respelled = respell(arena, rival->parsed, &base);
        g_clear_pointer(&rival, pass_free);
        for (guint i = 0; i < slots->len; i++) {
            all[i].error_count = is_respelled ? 0 : all[i].error_count;
            all[i].instance = count > 0 && all[i].error_count > 0 ? NULL : all[i].instance;
        }
        if (count == 0)
            repair_slots((Repair){arena, &base, pass->scan, name, NULL, PROBES_FOR_PASS}, slots);
    }
    return NULL;
}
