#include "lint/engine/results/fix.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "lint/engine/config/file_paths.h"
#include "lint/engine/results/diff.h"

typedef struct {
    GTree *changes_by_file; // arrays of Change, in order
    GHashTable *fixed;      // the findings whose edits those are
} Plan;

static bool locate(const Edit *edit, Sources *sources, Change *change) {
    Span span = edit->span;
    gssize start = sources_offset(sources, span.file, span.line, span.column);
    gssize end = sources_offset(sources, span.file, span.end_line, span.end_column);
    if (start < 0 || end < start)
        return false;
    *change = (Change){(size_t)start, (size_t)end, edit->replacement};
    size_t length = change->end - change->start;
    return !edit->expected ||
           (strlen(edit->expected) == length &&
            memcmp(sources_text(sources, span.file).bytes + start, edit->expected, length) == 0);
}

bool fix_is_applicable(const Finding *finding, Sources *sources) {
    for (const Edit *edit = finding->fix; edit; edit = edit->next)
        if (!locate(edit, sources, &(Change){0}))
            return false;
    return finding->fix != NULL;
}

bool fix_is_certain(const Finding *finding, Sources *sources) {
    return !finding->is_fix_unsure && fix_is_applicable(finding, sources);
}

// Adds the change in order, unless it is there already. False if it collides with another.
static bool insert_change(GArray *changes, Change change) {
    guint at = changes->len;
    while (at > 0 && g_array_index(changes, Change, at - 1).start > change.start)
        at--;
    if (at > 0) {
        Change before = g_array_index(changes, Change, at - 1);
        if (before.start == change.start)
            return before.end == change.end && strcmp(before.replacement, change.replacement) == 0;
        if (before.end > change.start)
            return false;
    }
    if (at < changes->len && g_array_index(changes, Change, at).start < change.end)
        return false;
    g_array_insert_val(changes, at, change);
    return true;
}

static int compare_paths(const void *a, const void *b, G_GNUC_UNUSED void *data) {
    return strcmp(a, b);
}

static GTree *changes_by_file_new(void) {
    return g_tree_new_full(compare_paths, NULL, NULL, (GDestroyNotify)g_array_unref);
}

// Takes all of the finding's edits, or none.
static bool plan_finding(Plan *plan, const Finding *finding, Sources *sources) {
    if (finding->is_fix_unsure)
        return false;
    g_autoptr(GTree) trial = changes_by_file_new();
    for (const Edit *edit = finding->fix; edit; edit = edit->next) {
        Change change;
        if (!locate(edit, sources, &change))
            return false;
        GArray *changes = g_tree_lookup(trial, edit->span.file);
        if (!changes) {
            GArray *planned = g_tree_lookup(plan->changes_by_file, edit->span.file);
            changes = planned ? g_array_copy(planned) : g_array_new(false, false, sizeof(Change));
            g_tree_insert(trial, (void *)edit->span.file, changes);
        }
        if (!insert_change(changes, change))
            return false;
    }
    for (GTreeNode *node = g_tree_node_first(trial); node; node = g_tree_node_next(node))
        g_tree_insert(plan->changes_by_file, g_tree_node_key(node),
                      g_array_ref(g_tree_node_value(node)));
    return finding->fix != NULL;
}

static Plan plan_fixes(const Findings *findings, Sources *sources) {
    Plan plan = {changes_by_file_new(), g_hash_table_new(NULL, NULL)};
    for (guint i = 0; i < findings->items->len; i++)
        if (plan_finding(&plan, findings->items->pdata[i], sources))
            g_hash_table_add(plan.fixed, findings->items->pdata[i]);
    return plan;
}

static void plan_clear(Plan *plan) {
    g_tree_unref(plan->changes_by_file);
    g_hash_table_unref(plan->fixed);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Plan, plan_clear)

static bool refuse(GError **error, const char *file, const char *reason) {
    g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_FAILED, "cannot fix %s: %s", file, reason);
    return false;
}

static bool check_writable(const char *file, Text old, GError **error) {
    g_autofree char *target = realpath(file, NULL);
    if (!target || access(target, W_OK) != 0 || access(path_folder(target), W_OK) != 0)
        return refuse(error, file, g_strerror(errno));
    g_autofree char *now = NULL;
    size_t length = 0;
    if (!g_file_get_contents(file, &now, &length, error))
        return false;
    if (length != old.length || memcmp(now, old.bytes, length) != 0)
        return refuse(error, file, "it has changed since it was checked");
    return true;
}

// A new file in its place would part it from its other names.
static bool overwrite(const char *file, Text text, GError **error) {
    int descriptor = open(file, O_WRONLY | O_CLOEXEC);
    // Room is claimed first, so that a full disk loses nothing.
    bool is_written = descriptor >= 0 &&
                      (errno = posix_fallocate(descriptor, 0, (off_t)text.length)) == 0 &&
                      write(descriptor, text.bytes, text.length) == (ssize_t)text.length &&
                      ftruncate(descriptor, (off_t)text.length) == 0;
    if (!is_written)
        refuse(error, file, g_strerror(errno));
    if (descriptor >= 0)
        close(descriptor);
    return is_written;
}

// GLib's atomic write would apply the umask to the mode, and would replace a link.
static bool replace_contents(const char *file, Text text, GError **error) {
    g_autofree char *target = realpath(file, NULL);
    struct stat status;
    if (!target || stat(target, &status) != 0)
        return refuse(error, file, g_strerror(errno));
    if (status.st_nlink > 1)
        return overwrite(target, text, error);
    if (!g_file_set_contents_full(target, text.bytes, (gssize)text.length,
                                  G_FILE_SET_CONTENTS_CONSISTENT, (int)(status.st_mode & 0777),
                                  error))
        return false;
    // Only root can give a file back to another owner; others must accept that it is now theirs.
    if ((chown(target, status.st_uid, status.st_gid) != 0 && errno != EPERM) ||
        chmod(target, status.st_mode & 07777) != 0)
        return refuse(error, file, g_strerror(errno));
    return true;
}

static void restore_before(GTreeNode *failed, Sources *sources) {
    for (GTreeNode *node = failed; (node = g_tree_node_previous(node));)
        replace_contents(g_tree_node_key(node), sources_text(sources, g_tree_node_key(node)), NULL);
}

static bool write_plan(const Plan *plan, Sources *sources, GError **error) {
    GTreeNode *first = g_tree_node_first(plan->changes_by_file);
    for (GTreeNode *node = first; node; node = g_tree_node_next(node))
        if (!check_writable(g_tree_node_key(node), sources_text(sources, g_tree_node_key(node)),
                            error))
            return false;
    for (GTreeNode *node = first; node; node = g_tree_node_next(node)) {
        const GArray *changes = g_tree_node_value(node);
        Text old = sources_text(sources, g_tree_node_key(node));
        g_autoptr(GString) text = g_string_new("");
        append_changed(text, old, 0, old.length, &g_array_index(changes, Change, 0), changes->len);
        if (!replace_contents(g_tree_node_key(node), (Text){text->str, text->len}, error)) {
            restore_before(node, sources);
            return false;
        }
    }
    return true;
}

int fix_apply(Findings *findings, Sources *sources, GError **error) {
    g_auto(Plan) plan = plan_fixes(findings, sources);
    // Ctrl-C waits, so that it leaves no temporary file behind.
    sigset_t all;
    sigset_t previous;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &previous);
    bool is_written = write_plan(&plan, sources, error);
    sigprocmask(SIG_SETMASK, &previous, NULL);
    if (!is_written)
        return -1;

    guint kept = 0;
    for (guint i = 0; i < findings->items->len; i++)
        if (!g_hash_table_contains(plan.fixed, findings->items->pdata[i]))
            findings->items->pdata[kept++] = findings->items->pdata[i];
    g_ptr_array_set_size(findings->items, (int)kept);
    return (int)g_hash_table_size(plan.fixed);
}

GString *fix_diff(const Findings *findings, Sources *sources) {
    g_auto(Plan) plan = plan_fixes(findings, sources);
    g_autofree char *folder = realpath(".", NULL);
    GString *diff = g_string_new("");
    for (GTreeNode *node = g_tree_node_first(plan.changes_by_file); node;
         node = g_tree_node_next(node)) {
        const char *file = g_tree_node_key(node);
        const GArray *changes = g_tree_node_value(node);
        g_autofree char *real = realpath(file, NULL);
        const char *below = folder && real ? path_below(folder, real) : NULL;
        append_diff(diff, below ? below : file, sources_text(sources, file),
                    &g_array_index(changes, Change, 0), changes->len);
    }
    return diff;
}
