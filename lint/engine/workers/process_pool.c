#include "lint/engine/workers/process_pool.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct {
    void *task;
    pid_t pid;
    int pipe;
    GByteArray *received; // the reply's size, then the reply
} Worker;

static const int stop_signals[] = {SIGINT, SIGTERM, SIGHUP};

typedef struct {
    const Workers *workers;
    GArray *running; // of Worker
    GArray *exiting; // of pid_t
    struct sigaction old_actions[G_N_ELEMENTS(stop_signals)];
    sigset_t old_mask;
} Pool;

typedef struct {
    const Workers *workers;
    void *task;
    GVariant *reply;
} Call;

static volatile sig_atomic_t stop_signal;

static void on_stop_signal(int number) {
    stop_signal = number;
}

// The signals stay blocked except inside ppoll, so that none slips in unseen.
static void catch_stop_signals(Pool *pool) {
    sigset_t mask;
    sigemptyset(&mask);
    for (size_t i = 0; i < G_N_ELEMENTS(stop_signals); i++) {
        sigaction(stop_signals[i], NULL, &pool->old_actions[i]);
        if (pool->old_actions[i].sa_handler != SIG_IGN)
            sigaction(stop_signals[i], &(struct sigaction){.sa_handler = on_stop_signal}, NULL);
        sigaddset(&mask, stop_signals[i]);
    }
    sigprocmask(SIG_BLOCK, &mask, &pool->old_mask);
}

static void restore_stop_signals(const Pool *pool) {
    for (size_t i = 0; i < G_N_ELEMENTS(stop_signals); i++)
        sigaction(stop_signals[i], &pool->old_actions[i], NULL);
    sigprocmask(SIG_SETMASK, &pool->old_mask, NULL);
}

static void call_work(void *data) {
    Call *call = data;
    call->reply = g_variant_ref_sink(call->workers->work(call->workers->context, call->task));
}

static G_NORETURN void be_worker(const Pool *pool, void *task, pid_t parent, int pipe) {
    restore_stop_signals(pool);
    // SIGTERM, unlike SIGKILL, lets a half-written cache file be removed.
    signal(SIGTERM, SIG_DFL);
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    // A source file may include /dev/stdin.
    if (getppid() != parent || !freopen("/dev/null", "r", stdin))
        _exit(1);

    Call call = {pool->workers, task, NULL};
    limits_run(pool->workers->limits, call_work, &call);
    gsize size = g_variant_get_size(call.reply);
    FILE *out = fdopen(pipe, "w");
    if (!out)
        _exit(1);
    fwrite(&size, sizeof size, 1, out);
    fwrite(g_variant_get_data(call.reply), 1, size, out);
    _exit(fclose(out) != 0);
}

// Returns false, with errno set, if the system has no room for another process.
static bool start_worker(Pool *pool, void *task) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return false;
    pid_t parent = getpid();
    fflush(NULL);
    pid_t pid = fork();
    if (pid == 0) {
        close(ends[0]);
        be_worker(pool, task, parent, ends[1]);
    }
    close(ends[1]);
    if (pid < 0) {
        close(ends[0]);
        return false;
    }
    Worker worker = {task, pid, ends[0], g_byte_array_new()};
    g_array_append_val(pool->running, worker);
    return true;
}

static bool has_whole_reply(const GByteArray *received) {
    gsize size;
    if (received->len < sizeof size)
        return false;
    memcpy(&size, received->data, sizeof size);
    return received->len - sizeof size == size;
}

// Returns whether the worker is done.
static bool receive(Pool *pool, Worker *worker) {
    const Workers *workers = pool->workers;
    guint8 chunk[1 << 16];
    ssize_t length = read(worker->pipe, chunk, sizeof chunk);
    if (length > 0) {
        g_byte_array_append(worker->received, chunk, (guint)length);
        if (!has_whole_reply(worker->received))
            return false;
    }
    close(worker->pipe);
    g_autoptr(GBytes) received = g_byte_array_free_to_bytes(worker->received);
    if (length > 0) {
        g_array_append_val(pool->exiting, worker->pid);
        g_autoptr(GBytes) bytes = g_bytes_new_from_bytes(
            received, sizeof(gsize), g_bytes_get_size(received) - sizeof(gsize));
        g_autoptr(GVariant) reply =
            g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE_VARDICT, bytes, TRUE));
        workers->finish(workers->context, worker->task, reply, NULL);
    } else {
        int status = 0;
        waitpid(worker->pid, &status, 0);
        g_autofree char *failure = limits_explain(workers->limits, status);
        workers->finish(workers->context, worker->task, NULL, failure);
    }
    return true;
}

static void reap_exiting(Pool *pool, int options) {
    for (guint i = pool->exiting->len; i-- > 0;)
        if (waitpid(g_array_index(pool->exiting, pid_t, i), NULL, options) != 0)
            g_array_remove_index_fast(pool->exiting, i);
}

static void await_replies(Pool *pool) {
    guint count = pool->running->len;
    struct pollfd *pipes = g_newa(struct pollfd, count);
    for (guint i = 0; i < count; i++)
        pipes[i] = (struct pollfd){g_array_index(pool->running, Worker, i).pipe, POLLIN, 0};
    if (ppoll(pipes, count, NULL, &pool->old_mask) <= 0)
        return;
    for (guint i = count; i-- > 0;)
        if (pipes[i].revents && receive(pool, &g_array_index(pool->running, Worker, i)))
            g_array_remove_index_fast(pool->running, i);
    reap_exiting(pool, WNOHANG);
}

static G_NORETURN void stop_everything(Pool *pool) {
    for (guint i = 0; i < pool->running->len; i++) {
        pid_t pid = g_array_index(pool->running, Worker, i).pid;
        kill(pid, SIGTERM);
        g_array_append_val(pool->exiting, pid);
    }
    reap_exiting(pool, 0);
    restore_stop_signals(pool);
    raise(stop_signal);
    _exit(128 + stop_signal);
}

void workers_run(const Workers *workers, const GPtrArray *tasks) {
    g_autoptr(GArray) running = g_array_new(FALSE, FALSE, sizeof(Worker));
    Pool pool = {.workers = workers, .running = running, .exiting = workers->exiting};
    // An ignored SIGCHLD, which exec keeps, would hide how workers end.
    signal(SIGCHLD, SIG_DFL);
    catch_stop_signals(&pool);
    for (guint next = 0; next < tasks->len || running->len > 0;) {
        bool has_room = next < tasks->len && running->len < (guint)workers->count;
        if (has_room && start_worker(&pool, tasks->pdata[next])) {
            next++;
        } else if (running->len > 0) {
            await_replies(&pool);
        } else {
            g_autofree char *failure =
                g_strdup_printf("no worker could be started (%s)", g_strerror(errno));
            workers->finish(workers->context, tasks->pdata[next++], NULL, failure);
        }
        if (stop_signal)
            stop_everything(&pool);
    }
    restore_stop_signals(&pool);
}

static void await_exits(void *exiting) {
    reap_exiting(&(Pool){.exiting = exiting}, 0);
    g_array_unref(exiting);
}

GArray *workers_exiting_new(Arena *arena) {
    return arena_adopt(arena, g_array_new(FALSE, FALSE, sizeof(pid_t)), await_exits);
}
