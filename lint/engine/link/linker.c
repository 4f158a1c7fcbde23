#include "lint/engine/link/linker.h"

#include <limits.h>

#include "lint/engine/config/file_paths.h"
#include "lint/engine/link/candidates.h"
#include "lint/front/cache/layer.h"
#include "lint/ir/codec.h"

// What another job is read for. Each has a budget of its own.
typedef enum { FOR_DEFINITIONS, FOR_CALLERS, FOR_CHANGERS, PURPOSE_COUNT } Purpose;

typedef struct {
    IrUnit *unit;
    GHashTable *functions, *globals; // definitions, by identity
    bool is_paid[PURPOSE_COUNT];
} Loaded;

struct Linker {
    const Run *run;
    Arena *arena;
    GHashTable *definers, *users, *changers; // for each identity, a list of jobs
    GHashTable *rivals;                      // for each root, a set of jobs
    const Job *root;
    guint variant;
    const Job *device_job;
    Arena *units;       // of the present variant
    GHashTable *loaded; // by job
    gsize spent_bytes[PURPOSE_COUNT];
    GHashTable *asked; // the questions of the root's check
};

static void add_job(Linker *linker, GHashTable *index, const char *identity, Job *job) {
    GPtrArray *jobs = g_hash_table_lookup(index, identity);
    if (!jobs) {
        jobs = arena_list(linker->arena);
        g_hash_table_insert(index, (void *)identity, jobs);
    }
    if (jobs->len == 0 || jobs->pdata[jobs->len - 1] != job)
        g_ptr_array_add(jobs, job);
}

Linker *linker_new(Run *run) {
    Linker *linker = ARENA_NEW(run->arena, Linker);
    linker->arena = run->arena;
    linker->definers = arena_name_table(run->arena);
    linker->changers = arena_name_table(run->arena);
    linker->users = arena_name_table(run->arena);
    linker->run = run;
    linker->rivals = arena_table(run->arena);
    linker->asked = arena_name_table(run->arena);
    for (guint i = 0; i < run->jobs->len; i++) {
        Job *job = run->jobs->pdata[i];
        for (guint j = 0; job->units && !job->sought && j < job->symbols->len; j++) {
            const Symbol *symbol = job->symbols->pdata[j];
            if (symbol->kind != SYMBOL_LOCAL)
                add_job(linker,
                        symbol->kind == SYMBOL_NEEDED    ? linker->users
                        : symbol->kind == SYMBOL_CHANGED ? linker->changers
                                                         : linker->definers,
                        symbol->identity, job);
        }
    }
    return linker;
}

// No linker would join two files that each define `main`, or one global outside a header.
static bool are_two_programs(const Linker *linker, const Job *root, const Job *job) {
    GHashTable *rivals = g_hash_table_lookup(linker->rivals, root);
    if (!rivals) {
        g_hash_table_insert(linker->rivals, (void *)root, rivals = arena_table(linker->arena));
        for (guint i = 0; i < root->symbols->len; i++) {
            const Symbol *symbol = root->symbols->pdata[i];
            bool is_own =
                symbol->kind == SYMBOL_DEFINED && !symbol->is_function && !symbol->is_in_header;
            const GPtrArray *jobs =
                is_own ? g_hash_table_lookup(linker->definers, symbol->identity) : NULL;
            for (guint j = 0; jobs && j < jobs->len; j++)
                if (((const Job *)jobs->pdata[j])->file != root->file)
                    g_hash_table_add(rivals, jobs->pdata[j]);
        }
    }
    return (job->has_main && root->has_main) || g_hash_table_contains(rivals, job);
}

// A folder may hold many programs that use the same names, and a wrong definition would give false
// findings. So the nearest one counts, and none if two are as near.
const Job *linker_definer(const Linker *linker, const Job *root, const char *from,
                          const char *identity) {
    const GPtrArray *jobs = g_hash_table_lookup(linker->definers, identity);
    const Job *nearest = NULL;
    int least = INT_MAX;
    for (guint i = 0; jobs && i < jobs->len; i++) {
        const Job *job = jobs->pdata[i];
        if (job == root)
            return job;
        if (are_two_programs(linker, root, job))
            continue;
        int distance = path_distance(from, job->file);
        if (distance <= least)
            nearest = distance < least ? job : NULL;
        least = MIN(least, distance);
    }
    return nearest;
}

static void index_unit(Loaded *loaded, const IrUnit *unit) {
    if (unit->host_pass)
        index_unit(loaded, unit->host_pass);
    for (guint i = 0; i < unit->functions->len; i++) {
        IrFunction *function = unit->functions->pdata[i];
        if (function->body && function->is_external && function->identity)
            g_hash_table_insert(loaded->functions, (void *)function->identity, function);
    }
    for (guint i = 0; i < unit->globals->len; i++) {
        IrVariable *global = unit->globals->pdata[i];
        if (global->is_defined && global->is_external && global->identity)
            g_hash_table_insert(loaded->globals, (void *)global->identity, global);
    }
}

static const TranslationUnit *translation_unit_at(const Job *job, guint variant) {
    return job->translation_units->pdata[MIN(variant, job->translation_units->len - 1)];
}

// Whether `tu` assumes a macro that `job` tests, and that `other`, its translation unit, lacks.
static bool assumes_more(const TranslationUnit *tu, const TranslationUnit *other, const Job *job) {
    g_auto(GStrv) flags = g_strsplit(tu->assumptions, " ", -1);
    g_auto(GStrv) others = g_strsplit(other->assumptions, " ", -1);
    for (char **flag = flags; *flag; flag++) {
        if (!g_str_has_prefix(*flag, "-D") || g_strv_contains((const char *const *)others, *flag))
            continue;
        g_autofree char *name = g_strdup_printf(" %.*s ", (int)strcspn(*flag + 2, "="), *flag + 2);
        if (strstr(job->tested, name))
            return true;
    }
    return false;
}

// 0 if the two belong to different builds, whose buffers need not fit each other.
static int likeness(const Linker *linker, const Job *job, const TranslationUnit *tu) {
    const TranslationUnit *wanted = translation_unit_at(linker->device_job, linker->variant);
    if (assumes_more(tu, wanted, linker->device_job) || assumes_more(wanted, tu, job))
        return 0;
    bool has_target = false;
    for (guint i = 0; i < tu->targets->len; i++)
        has_target |= g_array_index(tu->targets, int, i) == g_array_index(wanted->targets, int, 0);
    return 1 + 2 * g_str_equal(tu->assumptions, wanted->assumptions) + has_target;
}

// Another job's translation unit is that of the same macros and target; among equals, that of the
// same rank.
static guint choose_translation_unit(const Linker *linker, const Job *job) {
    guint best = MIN(linker->variant, job->translation_units->len - 1);
    if (job == linker->root || job == linker->device_job)
        return best;
    const TranslationUnit *wanted = translation_unit_at(linker->device_job, linker->variant);
    if (!g_str_equal(translation_unit_at(job, best)->assumptions, wanted->assumptions))
        best = 0;
    for (guint i = 0; i < job->translation_units->len; i++)
        if (likeness(linker, job, translation_unit_at(job, i)) >
            likeness(linker, job, translation_unit_at(job, best)))
            best = i;
    return best;
}

static Loaded *load(Linker *linker, const Job *job) {
    Loaded *loaded = g_hash_table_lookup(linker->loaded, job);
    if (loaded)
        return loaded;
    g_autoptr(GVariant) encoded =
        g_variant_get_child_value(job->units, choose_translation_unit(linker, job));
    g_autoptr(GBytes) bytes = g_variant_get_data_as_bytes(encoded);
    IrUnit *unit = ir_decode(bytes);
    g_assert(unit);
    loaded = ARENA_NEW(linker->units, Loaded);
    loaded->unit = arena_adopt(linker->units, unit, (GDestroyNotify)ir_unit_free);
    loaded->functions = arena_name_table(linker->units);
    loaded->globals = arena_name_table(linker->units);
    index_unit(loaded, unit);
    g_hash_table_insert(linker->loaded, (void *)job, loaded);
    return loaded;
}

const IrUnit *linker_root_unit(Linker *linker) {
    return load(linker, linker->root)->unit;
}

static const Job *find_device_job(const Linker *linker, const Job *root, const Job *job,
                                  GHashTable *seen) {
    if (!job || !g_hash_table_add(seen, (void *)job))
        return NULL;
    const Job *found = job->is_cuda ? job : NULL;
    for (guint i = 0; !found && i < job->symbols->len; i++) {
        const Symbol *symbol = job->symbols->pdata[i];
        if (symbol->kind == SYMBOL_NEEDED)
            found = find_device_job(
                linker, root, linker_definer(linker, root, job->file, symbol->identity), seen);
    }
    return found;
}

enum { MOST_CALLERS = 8, MOST_CHANGERS = 12 };

static int compare_nearness(const void *a, const void *b, void *from) {
    int order = path_distance(from, (*(const Job *const *)a)->file) -
                path_distance(from, (*(const Job *const *)b)->file);
    return order ? order : job_compare(a, b);
}

// A question is a LinkQuestion's letter, its subject and a line feed, then the file that asks.
static GPtrArray *answer(const Linker *linker, const Job *root, const char *question) {
    const char *from = strchr(question, '\n') + 1, *root_file = root->file;
    g_autofree char *subject = g_strndup(question + 1, (gsize)(from - question - 2));
    GPtrArray *found = g_ptr_array_new();
    const Job *only = NULL;
    if (*question == LINK_DEFINER) {
        only = linker_definer(linker, root, from, subject);
    } else if (*question == LINK_DEVICE_JOB) {
        g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
        only = find_device_job(linker, root, root, seen);
    } else if (*question == LINK_UNREAD_CHANGER) {
        g_autoptr(GPtrArray) files = candidates_to_change(linker->run, root, subject, from);
        only = files->len > 0 ? root : NULL;
    } else {
        const GPtrArray *jobs = g_hash_table_lookup(
            *question == LINK_CALLERS ? linker->users : linker->changers, subject);
        for (guint i = 0; jobs && i < jobs->len; i++) {
            Job *job = jobs->pdata[i];
            if (job != root &&
                (*question == LINK_CALLERS ? linker_definer(linker, job, job->file, subject) == root
                                           : !are_two_programs(linker, root, job)))
                g_ptr_array_add(found, job);
        }
    }
    if (*question == LINK_CALLERS && found->len > MOST_CALLERS) {
        g_ptr_array_sort_with_data(found, compare_nearness, (void *)root_file);
        g_ptr_array_set_size(found, MOST_CALLERS);
    }
    // The root stands for "too many", so that an edit to any of them leaves the answer as it is.
    // It also stands for a caller that was not read.
    if (*question == LINK_CHANGERS
            ? found->len > MOST_CHANGERS
            : *question == LINK_CALLERS && found->len == 0 &&
                  g_hash_table_contains(linker->run->budget.called_unseen, subject)) {
        g_ptr_array_set_size(found, 0);
        only = root;
    }
    if (only)
        g_ptr_array_add(found, (void *)only);
    g_ptr_array_sort(found, job_compare);
    return found;
}

static const GPtrArray *ask(Linker *linker, LinkQuestion kind, const char *subject,
                            const char *from) {
    g_autofree char *question = g_strdup_printf("%c%s\n%s", kind, subject, from);
    GPtrArray *jobs = g_hash_table_lookup(linker->asked, question);
    if (!jobs) {
        jobs = arena_adopt(linker->arena, answer(linker, linker->root, question),
                           (GDestroyNotify)g_ptr_array_unref);
        g_hash_table_insert(linker->asked, arena_strdup(linker->arena, question), jobs);
    }
    return jobs;
}

bool linker_enter(Linker *linker, const Job *root, guint variant, TranslationUnit *tu) {
    linker->root = root;
    linker->variant = variant;
    arena_free(linker->units);
    linker->units = arena_new();
    linker->loaded = arena_table(linker->units);
    memset(linker->spent_bytes, 0, sizeof linker->spent_bytes);
    const GPtrArray *found = ask(linker, LINK_DEVICE_JOB, "", "");
    linker->device_job = found->len > 0 ? found->pdata[0] : root;
    *tu = *translation_unit_at(linker->device_job, variant);
    tu->per_thread_default_stream = translation_unit_at(root, variant)->per_thread_default_stream;
    return variant < MAX(root->translation_units->len, linker->device_job->translation_units->len);
}

// NULL if the check has read enough for that purpose.
static const Loaded *load_for(Linker *linker, const Job *job, Purpose purpose) {
    enum { MOST_BYTES = 12 << 20 }; // decoded code takes a dozen times as many
    Loaded *loaded = g_hash_table_lookup(linker->loaded, job);
    if (loaded && (job == linker->root || loaded->is_paid[purpose]))
        return loaded;
    if (linker->spent_bytes[purpose] > MOST_BYTES)
        return NULL;
    linker->spent_bytes[purpose] += g_variant_get_size(job->units) / job->translation_units->len;
    loaded = load(linker, job);
    loaded->is_paid[purpose] = true;
    return loaded;
}

// NULL also if no job defines it for this build.
static const Loaded *load_definer(Linker *linker, const IrUnit *from, const char *identity) {
    const GPtrArray *jobs = ask(linker, LINK_DEFINER, identity, from->file);
    const Job *job = jobs->len ? jobs->pdata[0] : NULL;
    const Loaded *loaded = job ? g_hash_table_lookup(linker->loaded, job) : NULL;
    bool fits = job && (job == linker->root || (loaded && loaded->is_paid[FOR_DEFINITIONS]) ||
                        likeness(linker, job,
                                 translation_unit_at(job, choose_translation_unit(linker, job))));
    return fits ? load_for(linker, job, FOR_DEFINITIONS) : NULL;
}

const IrFunction *linker_find_function(Linker *linker, const IrUnit *from, const char *identity) {
    const Loaded *loaded = load_definer(linker, from, identity);
    return loaded ? g_hash_table_lookup(loaded->functions, identity) : NULL;
}

const IrVariable *linker_find_global(Linker *linker, const IrUnit *from, const char *identity) {
    const Loaded *loaded = load_definer(linker, from, identity);
    return loaded ? g_hash_table_lookup(loaded->globals, identity) : NULL;
}

// The first is read whatever it costs: with no caller in sight, any argument would be free.
bool linker_find_callers(Linker *linker, const char *identity, GPtrArray *units) {
    const GPtrArray *jobs = ask(linker, LINK_CALLERS, identity, "");
    if (jobs->len > 0 && jobs->pdata[0] == linker->root)
        return false;
    for (guint i = 0; i < jobs->len; i++) {
        const Loaded *loaded = load_for(linker, jobs->pdata[i], FOR_CALLERS);
        if (loaded || i == 0)
            g_ptr_array_add(units, (loaded ? loaded : load(linker, jobs->pdata[i]))->unit);
    }
    return true;
}

bool linker_has_caller(const Linker *linker, const Job *root, const char *identity) {
    g_autofree char *question = g_strdup_printf("%c%s\n", LINK_CALLERS, identity);
    g_autoptr(GPtrArray) jobs = answer(linker, root, question);
    return jobs->len > 0;
}

bool linker_is_changed_unseen(Linker *linker, const char *key, const char *name) {
    const char *colon = strrchr(name, ':');
    return !linker->run->covers_projects &&
           ask(linker, LINK_UNREAD_CHANGER, key, colon ? colon + 1 : name)->len > 0;
}

bool linker_find_changers(Linker *linker, const char *key, GPtrArray *units) {
    const GPtrArray *jobs = ask(linker, LINK_CHANGERS, key, "");
    for (guint i = 0; i < jobs->len; i++) {
        const Loaded *loaded =
            jobs->pdata[i] == linker->root ? NULL : load_for(linker, jobs->pdata[i], FOR_CHANGERS);
        if (!loaded)
            return false;
        g_ptr_array_add(units, loaded->unit);
    }
    return true;
}

static guint64 digest_of(const GPtrArray *jobs) {
    guint64 digest = jobs->len;
    for (guint i = 0; i < jobs->len; i++)
        digest = layer_checksum((guint64[]){digest, ((const Job *)jobs->pdata[i])->digest},
                                2 * sizeof digest);
    return digest;
}

GVariant *linker_premises(const Linker *linker) {
    GVariantBuilder list = G_VARIANT_BUILDER_INIT((const GVariantType *)"a(ayt)");
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, linker->asked);
    for (void *question, *jobs; g_hash_table_iter_next(&iterator, &question, &jobs);)
        g_variant_builder_add(&list, "(^ayt)", question, digest_of(jobs));
    return g_variant_builder_end(&list);
}

bool linker_premises_hold(const Linker *linker, const Job *root, GVariant *premises) {
    GVariantIter iterator;
    g_variant_iter_init(&iterator, premises);
    const char *question;
    for (guint64 digest; g_variant_iter_next(&iterator, "(^&ayt)", &question, &digest);) {
        g_autoptr(GPtrArray) jobs = answer(linker, root, question);
        if (digest_of(jobs) != digest)
            return false;
    }
    return true;
}

static int compare_questions(const void *a, const void *b) {
    char *const *first = *(char **const *)a, *const *second = *(char **const *)b;
    int order = strcmp(first[0], second[0]);
    return order ? order : strcmp(first[1], second[1]);
}

GPtrArray *linker_questions(GVariant *premises, LinkQuestion kind) {
    GPtrArray *questions = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    if (!premises)
        return questions;
    GVariantIter iterator;
    g_variant_iter_init(&iterator, premises);
    for (const char *question; g_variant_iter_next(&iterator, "(^&ayt)", &question, NULL);)
        if (*question == (char)kind)
            g_ptr_array_add(questions, g_strsplit(question + 1, "\n", 2));
    g_ptr_array_sort(questions, compare_questions);
    return questions;
}
