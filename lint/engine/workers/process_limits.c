#include "lint/engine/workers/process_limits.h"

#include <errno.h>
#include <glib.h>
#include <malloc.h>
#include <pthread.h>
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    LARGE_STACK_SIZE = 256 << 20,
    SMALL_STACK_SIZE = 16 << 20,
    STACK_GUARD_SIZE = 1 << 20,
    // A worker that waits, as on a named pipe, uses no processor time.
    WALL_TIME_FACTOR = 10,
    EXIT_OUT_OF_STACK = 101,
    EXIT_OUT_OF_MEMORY = 102,
};

// AddressSanitizer reserves terabytes, and explains a crash better than we can.
#ifdef CUDALINT_SANITIZED
static const bool is_sanitized = true;
#else
static const bool is_sanitized = false;
#endif

typedef struct {
    void (*work)(void *context);
    void *context;
    size_t stack_size;
} Task;

static _Thread_local uintptr_t stack_end;

// While libclang parses, standard error is a file in memory.
static bool llvm_lacks_memory(void) {
    static const char message[] = "LLVM ERROR: out of memory";
    char said[256];
    ssize_t size = pread(STDERR_FILENO, said, sizeof said, 0);
    return size > 0 && memmem(said, (size_t)size, message, sizeof message - 1);
}

static void on_fatal_signal(int number, siginfo_t *info, void *unused) {
    (void)unused;
    uintptr_t address = (uintptr_t)info->si_addr;
    if (number == SIGSEGV && stack_end && address > stack_end - STACK_GUARD_SIZE &&
        address < stack_end + STACK_GUARD_SIZE)
        _exit(EXIT_OUT_OF_STACK);
    // GLib, LLVM and the C++ runtime all abort when an allocation fails.
    if (errno == ENOMEM || llvm_lacks_memory())
        _exit(EXIT_OUT_OF_MEMORY);
    raise(number);
}

// GLib's own report would overwrite errno before it aborts.
static void on_glib_error(const char *domain, GLogLevelFlags level, const char *message,
                          void *data) {
    if (errno == ENOMEM)
        _exit(EXIT_OUT_OF_MEMORY);
    g_log_default_handler(domain, level, message, data);
}

static void catch_fatal_signals(void) {
    // The threads can share it, since one runs at a time.
    static char handler_stack[1 << 16];
    sigaltstack(&(stack_t){.ss_sp = handler_stack, .ss_size = sizeof handler_stack}, NULL);
    struct sigaction action = {.sa_sigaction = on_fatal_signal,
                               .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND};
    sigaction(SIGSEGV, &action, NULL);
    sigaction(SIGABRT, &action, NULL);
    sigaction(SIGTRAP, &action, NULL);
    g_log_set_handler("GLib", G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL | G_LOG_FLAG_RECURSION,
                      on_glib_error, NULL);
}

static void *run_task(void *data) {
    const Task *task = data;
    stack_end = (uintptr_t)__builtin_frame_address(0) - task->stack_size;
    if (!is_sanitized)
        catch_fatal_signals();
    task->work(task->context);
    return NULL;
}

static void run_on_thread(Task task) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, task.stack_size);
    pthread_attr_setguardsize(&attributes, STACK_GUARD_SIZE);
    pthread_t thread;
    if (pthread_create(&thread, &attributes, run_task, &task) != 0)
        _exit(EXIT_OUT_OF_MEMORY);
    pthread_join(thread, NULL);
    pthread_attr_destroy(&attributes);
}

static void lower_limit(int resource, rlim_t value) {
    struct rlimit limit;
    if (getrlimit(resource, &limit) == 0 && value < limit.rlim_cur) {
        limit.rlim_cur = value;
        setrlimit(resource, &limit);
    }
}

// Page faults would take a tenth of a worker's time.
static void prepare_heap(Limits limits) {
    enum { LARGEST_BLOCK = 32 << 20, STEP = 4 << 20, HUGE_PAGE = 2 << 20, MOST_RESERVED_MIB = 512 };
    // One thread works at a time, and a second arena would grow by many small system calls.
    mallopt(M_ARENA_MAX, 1);
    // Memory that goes back to the system between parses or walks would only be faulted in again.
    mallopt(M_TRIM_THRESHOLD, INT_MAX);
    mallopt(M_MMAP_THRESHOLD, LARGEST_BLOCK);
    // Only a heap that is there can be advised to use huge pages, so it grows ahead of need.
    char *start = sbrk(0);
    mallopt(M_TOP_PAD, MIN(limits.mebibytes / 8, MOST_RESERVED_MIB) << 20);
    g_free(g_try_malloc(STEP));
    mallopt(M_TOP_PAD, STEP);
    start += -(uintptr_t)start % HUGE_PAGE;
    if ((char *)sbrk(0) > start)
        madvise(start, (size_t)((char *)sbrk(0) - start), MADV_HUGEPAGE);
}

void limits_run(Limits limits, void (*work)(void *context), void *context) {
    lower_limit(RLIMIT_CORE, 0);
    lower_limit(RLIMIT_CPU, (rlim_t)limits.seconds);
    if (!is_sanitized)
        lower_limit(RLIMIT_DATA, ((rlim_t)limits.mebibytes << 20) + LARGE_STACK_SIZE);
    alarm((unsigned)limits.seconds * WALL_TIME_FACTOR);
    prepare_heap(limits);
    // Else libclang parses on a thread of its own, and takes over the signals.
    g_setenv("LIBCLANG_NOTHREADS", "1", TRUE);
    g_setenv("LIBCLANG_DISABLE_CRASH_RECOVERY", "1", TRUE);
    run_on_thread((Task){work, context, LARGE_STACK_SIZE});
}

void limits_run_shallow(void (*work)(void *context), void *context) {
    run_on_thread((Task){work, context, SMALL_STACK_SIZE});
}

char *limits_explain(Limits limits, int wait_status) {
    if (WIFEXITED(wait_status)) {
        if (WEXITSTATUS(wait_status) == EXIT_OUT_OF_STACK)
            return g_strdup("its code is nested too deeply, or has too long an expression");
        if (WEXITSTATUS(wait_status) == EXIT_OUT_OF_MEMORY)
            return g_strdup_printf("it ran out of memory (--memory-limit is %d MiB)",
                                   limits.mebibytes);
        return g_strdup_printf("its worker stopped with status %d", WEXITSTATUS(wait_status));
    }
    int number = WTERMSIG(wait_status);
    if (number == SIGXCPU || number == SIGALRM)
        return g_strdup_printf("it took too long (--time-limit is %d s)", limits.seconds);
    if (number == SIGKILL)
        return g_strdup("its worker was killed, perhaps for lack of memory (try a lower -j)");
    return g_strdup_printf("its worker crashed (%s)", g_strsignal(number));
}
