/* Runs the rest of a program many times, each time in a process that borrows this one's memory,
 * which is then put back as it was. A fork gives the same, but most of its time goes into copying
 * page tables and faulting pages in again.
 *
 * It needs to know all the memory that a program can write, so it is only for one that is linked
 * statically with glibc. Such a program has its globals, its heap, its stack and what it maps. */
#define _GNU_SOURCE
#include "snapshot.h"

#include <stdlib.h>

#if defined __linux__ && defined __GLIBC__
#include <errno.h>
#include <stdint.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <ucontext.h>
#include <unistd.h>

enum { MOST_SPANS = 64, MOST_KEPT = 1 << 20, OWN_STACK = 1 << 16, STACK_IN_USE = 1 << 14 };
/* Up to this many bytes, writing zeros is quicker than dropping pages that are then faulted in again. */
enum { MOST_CLEARED = 1 << 17 };

/* From the linker, and from glibc's start. */
extern char __data_start[], __bss_start[], _end[];
extern void *__libc_stack_end;

struct span {
    char *start;
    size_t length;
    /* NULL for pages that were never touched, and so are zero. */
    char *copy;
};

/* It is mapped apart, so that putting the program's memory back leaves it alone. */
struct judge_snapshot {
    ucontext_t program, server;
    char *heap_end, *lowest_mapping;
    struct span spans[MOST_SPANS];
    size_t span_count, kept;
    char copies[MOST_KEPT], stack[OWN_STACK];
};

static size_t page;
static struct judge_snapshot *taken;
static void (*serve_with)(struct judge_snapshot *);

static char *page_of(const void *address) { return (char *)((uintptr_t)address / page * page); }

static char *page_after(const void *address) { return page_of((const char *)address + page - 1); }

/* Adjoining spans of one kind are joined. False if there is no room. */
static int add_span(struct judge_snapshot *snapshot, char *start, size_t length, int is_kept) {
    char *copy = is_kept ? snapshot->copies + snapshot->kept : NULL;
    struct span *last = snapshot->span_count ? &snapshot->spans[snapshot->span_count - 1] : NULL;
    snapshot->kept += is_kept ? length : 0;
    if (last && last->start + last->length == start && !last->copy == !copy) {
        last->length += length;
    } else if (snapshot->span_count < MOST_SPANS) {
        snapshot->spans[snapshot->span_count++] = (struct span){start, length, copy};
    } else {
        return 0;
    }
    return snapshot->kept <= MOST_KEPT;
}

/* Memory that began as zeros. Only the pages that are resident can hold anything else. */
static int add_anonymous(struct judge_snapshot *snapshot, char *start, char *end) {
    unsigned char resident[4096];
    while (start < end) {
        size_t pages = (size_t)(end - start) / page;
        if (pages > sizeof resident) pages = sizeof resident;
        if (mincore(start, pages * page, resident)) return 0;
        for (size_t index = 0; index < pages; index++, start += page) {
            if (!add_span(snapshot, start, page, resident[index] & 1)) return 0;
        }
    }
    return 1;
}

static char *heap_start(char *heap_end) {
    unsigned char resident;
    char *start = page_of(heap_end);
    while (start != page_after(_end) && !mincore(start - page, page, &resident)) start -= page;
    return start;
}

/* Lists the program's memory. False if it is not laid out as expected, or too much is in use. */
static int list_spans(struct judge_snapshot *snapshot, char *frame) {
    struct rlimit stack;
    if (getrlimit(RLIMIT_STACK, &stack) || stack.rlim_cur == RLIM_INFINITY) return 0;
    char *top = page_after(__libc_stack_end), *in_use = page_of(frame - STACK_IN_USE);
    char *bottom = page_after(top - stack.rlim_cur);
    char *data = page_of(__data_start), *zeroed = page_after(__bss_start);
    char *heap = heap_start(snapshot->heap_end);
    int has_thread_locals = heap <= (char *)&errno && (char *)&errno < snapshot->heap_end;
    return has_thread_locals && snapshot->heap_end < snapshot->lowest_mapping && bottom < in_use &&
           add_span(snapshot, data, (size_t)(zeroed - data), 1) &&
           add_anonymous(snapshot, zeroed, page_after(_end)) &&
           add_anonymous(snapshot, heap, page_after(snapshot->heap_end)) &&
           add_span(snapshot, bottom, (size_t)(in_use - bottom), 0) &&
           add_span(snapshot, in_use, (size_t)(top - in_use), 1);
}

static void copy_and_serve(void) {
    for (struct span *span = taken->spans; span < taken->spans + taken->span_count; span++) {
        if (span->copy) memcpy(span->copy, span->start, span->length);
    }
    serve_with(taken);
}

/* NULL unless later mappings come below it, where they can be told from the earlier ones. */
static struct judge_snapshot *map_snapshot(void) {
    int flags = MAP_PRIVATE | MAP_ANONYMOUS;
    size_t size = sizeof(struct judge_snapshot);
    char *own = mmap(NULL, size, PROT_READ | PROT_WRITE, flags, -1, 0);
    /* This one also stops a write past the end of a program's array. */
    char *guard = mmap(NULL, 4 * size, PROT_NONE, flags, -1, 0);
    if (own == MAP_FAILED || guard == MAP_FAILED || guard > own) return NULL;
    struct judge_snapshot *snapshot = (struct judge_snapshot *)own;
    snapshot->lowest_mapping = guard;
    return snapshot;
}

int judge_serve_from_snapshot(void (*serve)(struct judge_snapshot *)) {
    int is_static = getauxval(AT_BASE) == 0;
    page = (size_t)getpagesize();
    serve_with = serve;
    if (!is_static || !(taken = map_snapshot())) return 0;
    taken->heap_end = sbrk(0);
    if (!list_spans(taken, __builtin_frame_address(0)) || getcontext(&taken->server)) return 0;
    taken->server.uc_stack = (stack_t){.ss_sp = taken->stack, .ss_size = sizeof taken->stack};
    makecontext(&taken->server, copy_and_serve, 0);
    return swapcontext(&taken->program, &taken->server) == 0;
}

int judge_run_from_snapshot(struct judge_snapshot *snapshot) {
    int status = 1;
    pid_t child = vfork();
    if (child == 0) setcontext(&snapshot->program);
    waitpid(child, &status, 0);
    syscall(SYS_brk, snapshot->heap_end);
    for (struct span *span = snapshot->spans; span < snapshot->spans + snapshot->span_count; span++) {
        if (span->copy) memcpy(span->start, span->copy, span->length);
        else if (span->length <= MOST_CLEARED) memset(span->start, 0, span->length);
        else madvise(span->start, span->length, MADV_DONTNEED);
    }
    char *unused = page_after(snapshot->heap_end);
    munmap(unused, (size_t)(snapshot->lowest_mapping - unused));
    return status;
}

#else

int judge_serve_from_snapshot(void (*serve)(struct judge_snapshot *)) {
    (void)serve;
    return 0;
}

int judge_run_from_snapshot(struct judge_snapshot *snapshot) {
    (void)snapshot;
    abort();
}

#endif
