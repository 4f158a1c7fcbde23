#include "lint/analysis/driver/walk_dump.h"

#include <inttypes.h>

enum { DEEPEST_PRINTED = 8 };

typedef struct {
    FILE *out;
    const Analysis *analysis;
    const KernelRun *run; // may be NULL
} Printer;

static void print_symbol(const Printer *printer, const Term *term) {
    static const char *const kinds[] = {"thread",    "block",   "iteration", NULL,       "input",
                                        "parameter", "unseen",  "loaded",    "shuffled", "ticket",
                                        "pitch",     "address", "carried",   "real",     "guess"};
    const char *name = value_name(printer->analysis, term);
    for (int axis = 0; axis < 3 && printer->run; axis++) {
        if (term == printer->run->thread[axis] || term == printer->run->block_index[axis]) {
            fprintf(printer->out, "%sIdx.%c", kinds[term != printer->run->thread[axis]],
                    "xyz"[axis]);
            return;
        }
    }
    int kind = g_bit_nth_lsf(term->symbol->traits, -1);
    if (name || kind < 0)
        fputs(name ? name : "?", printer->out);
    else
        fprintf(printer->out, "%s%u", kinds[kind], term->id);
}

static void print_term(const Printer *printer, const Term *term, int depth) {
    static const char *const forms[][3] = {[TERM_REAL_OP] = {"real(", ", ", ")"},
                                           [TERM_SUM] = {"(", " + ", ")"},
                                           [TERM_PRODUCT] = {"", " * ", ""},
                                           [TERM_DIV] = {"(", " / ", ")"},
                                           [TERM_MOD] = {"(", " % ", ")"},
                                           [TERM_WRAP] = {"wrap(", "", ")"},
                                           [TERM_MIN] = {"min(", ", ", ")"},
                                           [TERM_MAX] = {"max(", ", ", ")"},
                                           [TERM_BIT_AND] = {"(", " & ", ")"},
                                           [TERM_BIT_XOR] = {"(", " ^ ", ")"},
                                           [TERM_POWER_OF_TWO] = {"(1 << ", "", ")"},
                                           [TERM_BIT_LENGTH] = {"bits(", "", ")"},
                                           [TERM_CHOICE] = {"choose(", ", ", ")"},
                                           [TERM_AT_MOST_ZERO] = {"", "", " <= 0"},
                                           [TERM_ZERO] = {"", "", " == 0"},
                                           [TERM_NONZERO] = {"", "", " != 0"},
                                           [TERM_AND] = {"[", " && ", "]"},
                                           [TERM_OR] = {"[", " || ", "]"}};
    FILE *out = printer->out;
    if (term_is_constant(term)) {
        fprintf(out, "%" PRId64, term->value);
    } else if (term->kind == TERM_REAL) {
        fprintf(out, "%g", term->real);
    } else if (term->kind == TERM_SYMBOL) {
        print_symbol(printer, term);
    } else if (depth == DEEPEST_PRINTED) {
        fputs("...", out);
    } else {
        for (int i = 0; i < term->count; i++) {
            fputs(forms[term->kind][i > 0], out);
            if (term_factor(term, i) != 1)
                fprintf(out, "%" PRId64 " * ", term_factor(term, i));
            print_term(printer, term->args[i], depth + 1);
        }
        if (term_offset(term))
            fprintf(out, " + %" PRId64, term_offset(term));
        fputs(forms[term->kind][2], out);
    }
}

static void print_labelled(const Printer *printer, const char *label, const Term *term) {
    if (!term)
        return;
    fputs(label, printer->out);
    print_term(printer, term, 0);
}

static const char *verdict_word(Verdict verdict) {
    return verdict_ground(verdict) ? verdict_ground(verdict)->name
                                   : verdict_kind_name(verdict_kind(verdict));
}

void dump_run(const Analysis *analysis, const KernelRun *run) {
    static const char *const kinds[] = {"read", "write", "atomic", "escape"};
    Printer printer = {analysis->options->dump, analysis, run};
    if (!printer.out)
        return;
    bool is_symbolic = !run->shape_sizes;
    fprintf(printer.out, "kernel %s, launched at line %d: %s%s%s", run->launch->kernel->name,
            run->launch->span.line, is_symbolic ? "any sizes" : run_shape_text(run, run->arena),
            run->picked ? ", for " : "", run->picked ? run->picked : "");
    for (int axis = 0; axis < 3; axis++)
        print_labelled(&printer, (const char *[]){", grid.x ", ", grid.y ", ", grid.z "}[axis],
                       run->open_grid[axis]);
    for (guint i = 0; i < run->accesses->len; i++) {
        const Access *access = run->accesses->pdata[i];
        fprintf(printer.out, "\n  line %d: %s %s, %" PRId64 " bytes", access->span.line,
                kinds[access->kind], access->name ? access->name : "?", access->size);
        print_labelled(&printer, " at ", access->offset);
        print_labelled(&printer, " of ", run_size_of(run, access->object));
        print_labelled(&printer, " if ", term_is_true(access->guard) ? NULL : access->guard);
        print_labelled(&printer, ", barriers ", access->phase[SCOPE_BLOCK]);
        if (!is_symbolic && !run->is_at_limits && !run->ordering.is_ragged && !run->is_probe)
            fprintf(printer.out, ": bounds %s, races %s",
                    verdict_word(access->verdicts[QUESTION_BOUNDS]),
                    verdict_word(access->verdicts[QUESTION_RACES]));
    }
    fputs("\n", printer.out);
    fflush(printer.out);
}

void dump_events(const Analysis *analysis, const HostWalk *host) {
    static const char *const kinds[] = {
        [EVENT_READ] = "read",          [EVENT_WRITE] = "write",
        [EVENT_RELEASE] = "release",    [EVENT_ALLOCATE] = "allocate",
        [EVENT_REGISTER] = "register",  [EVENT_UNREGISTER] = "unregister",
        [EVENT_RESET] = "reset",        [EVENT_ESCAPE] = "may write",
        [EVENT_EXPOSE] = "may read",    [EVENT_TRANSFER] = "transfer",
        [EVENT_LAUNCH] = "launch",      [EVENT_WORK] = "work",
        [EVENT_SYNC] = "sync",          [EVENT_RECORD] = "record",
        [EVENT_WAIT] = "wait",          [EVENT_BEGIN_CAPTURE] = "capture",
        [EVENT_ERROR_CHECK] = "check",  [EVENT_CREATE] = "create",
        [EVENT_SET_DEVICE] = "select",  [EVENT_ALLOW_PEERS] = "peers",
        [EVENT_READ_TIME] = "read time"};
    Printer printer = {analysis->options->dump, analysis, NULL};
    if (!printer.out)
        return;
    fprintf(printer.out, "host %s", host->root->name);
    for (guint i = 0; i < host->events->len; i++) {
        const Event *event = host->events->pdata[i];
        const Object *object = event->transfer ? event->transfer->to.object : event->pointer.object;
        fprintf(printer.out, "\n  line %d: %s", event->span.line, kinds[event->kind]);
        if (object)
            fprintf(printer.out, " %s in %s memory", object->name ? object->name : "?",
                    space_name(object->space));
        print_labelled(&printer, " at ", event->pointer.offset);
        print_labelled(&printer, ", bytes ",
                       event->transfer ? event->transfer->bytes : event->bytes);
        print_labelled(&printer, ", stream ", event->stream);
        print_labelled(&printer, " if ", term_is_true(event->path) ? NULL : event->path);
    }
    fputs("\n", printer.out);
    fflush(printer.out);
}
