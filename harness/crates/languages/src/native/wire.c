/* The driver that C and C++ share: a fork server, and the JSON of requests and replies.
 * docs/architecture.md describes the protocol. */
#define _GNU_SOURCE
#include "wire.h"

#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { MOST_TREE_NODES = 1 << 20 };

struct buffer {
    char *bytes;
    size_t length, capacity;
};

struct judge_layout judge_list_layout, judge_tree_layout;
int judge_wants_argument;

static FILE *requests, *replies;
static char *request, *cursor;
static struct buffer result;
static int shared;
static pid_t own_pid;
static long long cpu_spent, wall_spent, birth, children_before;

static void *extend(struct buffer *buffer, size_t more) {
    if (buffer->length + more > buffer->capacity) {
        buffer->capacity = (buffer->length + more) * 2;
        buffer->bytes = realloc(buffer->bytes, buffer->capacity);
        if (!buffer->bytes) abort();
    }
    buffer->length += more;
    return buffer->bytes + buffer->length - more;
}

static void append(struct buffer *buffer, const void *bytes, size_t length) {
    if (length) memcpy(extend(buffer, length), bytes, length);
}

/* Exactly the size used, so that a sanitizer sees an access past the end. */
static void *trimmed(struct buffer *buffer) { return realloc(buffer->bytes, buffer->length ? buffer->length : 1); }

static void **link_of(const void *node, size_t offset) { return (void **)((char *)node + offset); }

static int *value_of(const void *node, const struct judge_layout *layout) {
    return (int *)((char *)node + layout->judge_value);
}

/* ---- Reading ---- */

static char peek(void) {
    if (*cursor == ',') cursor++;
    return *cursor;
}

void judge_open(void) {
    peek();
    cursor++;
}

int judge_more(void) {
    if (peek() != ']') return 1;
    cursor++;
    return 0;
}

static unsigned long long read_integer(void) {
    int negative = peek() == '-';
    unsigned long long number = 0;
    for (cursor += negative; *cursor >= '0' && *cursor <= '9'; cursor++) number = number * 10 + (unsigned)(*cursor - '0');
    return negative ? 0 - number : number;
}

long judge_read_count(void) { return (long)read_integer(); }

char *judge_read_text(size_t *length) {
    struct buffer text = {0};
    for (judge_open(); *cursor != '"';) {
        char byte = *cursor++;
        if (byte == '\\') {
            byte = *cursor++;
            if (byte == 'u') {
                char digits[] = {cursor[2], cursor[3], 0};
                byte = (char)strtol(digits, NULL, 16);
                cursor += 4;
            } else if (byte == 'n' || byte == 't') {
                byte = byte == 'n' ? '\n' : '\t';
            }
        }
        *(char *)extend(&text, 1) = byte;
    }
    cursor++;
    *length = text.length;
    append(&text, "", 1);
    return trimmed(&text);
}

/* A list is a tree whose nodes have one link, so one walk in level order reads both. */
static void *read_nodes(const struct judge_layout *layout, int links) {
    void *root = NULL, **place = &root;
    struct buffer places = {0};
    append(&places, &place, sizeof place);
    judge_open();
    for (size_t next = 0; judge_more(); next++) {
        if (*cursor == 'n') {
            cursor += strlen("null");
            continue;
        }
        void *node = layout->judge_make();
        *value_of(node, layout) = (int)read_integer();
        *((void ***)places.bytes)[next] = node;
        for (int link = 0; link < links; link++) {
            place = link_of(node, link ? layout->judge_second : layout->judge_first);
            *place = NULL;
            append(&places, &place, sizeof place);
        }
    }
    free(places.bytes);
    return root;
}

void judge_read(enum judge_kind kind, size_t size, void *slot) {
    size_t length;
    if (kind == judge_signed || kind == judge_unsigned) {
        unsigned long long number = read_integer();
        if (size == 1) *(uint8_t *)slot = (uint8_t)number;
        if (size == 2) *(uint16_t *)slot = (uint16_t)number;
        if (size == 4) *(uint32_t *)slot = (uint32_t)number;
        if (size == 8) *(uint64_t *)slot = number;
    } else if (kind == judge_real) {
        peek();
        double number = strtod(cursor, &cursor);
        if (size == sizeof(float)) *(float *)slot = (float)number;
        else if (size == sizeof(double)) *(double *)slot = number;
        else *(long double *)slot = number;
    } else if (kind == judge_bool) {
        *(_Bool *)slot = peek() == 't';
        cursor += strlen(*(_Bool *)slot ? "true" : "false");
    } else if (kind == judge_char) {
        char *text = judge_read_text(&length);
        *(char *)slot = text[0];
        free(text);
    } else if (kind == judge_string) {
        *(char **)slot = judge_read_text(&length);
    } else {
        *(void **)slot = kind == judge_list ? read_nodes(&judge_list_layout, 1) : read_nodes(&judge_tree_layout, 2);
    }
}

void *judge_read_array(enum judge_kind kind, size_t size, long *count) {
    struct buffer items = {0};
    judge_open();
    for (*count = 0; judge_more(); ++*count) judge_read(kind, size, extend(&items, size));
    if (kind == judge_char) append(&items, "", 1);
    return trimmed(&items);
}

void *judge_read_grid(enum judge_kind kind, size_t size, long *rows, int **columns) {
    struct buffer grid = {0}, lengths = {0};
    judge_open();
    for (*rows = 0; judge_more(); ++*rows) {
        long count;
        *(void **)extend(&grid, sizeof(void *)) = judge_read_array(kind, size, &count);
        *(int *)extend(&lengths, sizeof(int)) = (int)count;
    }
    /* Solutions read the first length even of an empty grid. */
    if (!*rows) *(int *)extend(&lengths, sizeof(int)) = 0;
    *columns = trimmed(&lengths);
    return trimmed(&grid);
}

/* ---- Writing ---- */

static void put(const char *text) { append(&result, text, strlen(text)); }

static void put_value(const char *text) {
    if (result.length && result.bytes[result.length - 1] != '[') put(",");
    put(text);
}

static void refuse(const char *reason) {
    fprintf(replies, "! %s\n", reason);
    judge_flush_log();
    fflush(NULL);
    _exit(0);
}

void judge_begin(void) { put_value("["); }

void judge_end(void) { put("]"); }

void judge_write_null(void) { put_value("null"); }

void judge_write_text(const char *text, size_t length) {
    put_value("\"");
    for (size_t index = 0; index < length; index++) {
        unsigned char byte = (unsigned char)text[index];
        char escape[8];
        if (byte < ' ' || byte == '"' || byte == '\\') {
            snprintf(escape, sizeof escape, "\\u%04x", byte);
            put(escape);
        } else {
            append(&result, &byte, 1);
        }
    }
    put("\"");
}

static void write_list(const void *node) {
    const struct judge_layout *layout = &judge_list_layout;
    const void *landmark = NULL;
    judge_begin();
    for (size_t step = 1; node; step++, node = *link_of(node, layout->judge_first)) {
        if (node == landmark) refuse("the list has a cycle");
        if (!(step & (step - 1))) landmark = node;
        judge_write(judge_signed, sizeof(int), value_of(node, layout));
    }
    judge_end();
}

static void write_tree(const void *root) {
    const struct judge_layout *layout = &judge_tree_layout;
    struct buffer queue = {0};
    size_t gaps = 0, nodes = 0;
    append(&queue, &root, sizeof root);
    judge_begin();
    for (size_t next = 0; next < queue.length / sizeof root; next++) {
        const void *node = ((void **)queue.bytes)[next];
        gaps += !node;
        if (!node) continue;
        if (++nodes > MOST_TREE_NODES) refuse("the tree has a cycle, or over a million nodes");
        for (; gaps; gaps--) judge_write_null();
        judge_write(judge_signed, sizeof(int), value_of(node, layout));
        append(&queue, link_of(node, layout->judge_first), sizeof node);
        append(&queue, link_of(node, layout->judge_second), sizeof node);
    }
    judge_end();
    free(queue.bytes);
}

void judge_write(enum judge_kind kind, size_t size, const void *slot) {
    char text[40];
    if (kind == judge_signed || kind == judge_unsigned) {
        long long number = size == 1   ? *(const int8_t *)slot
                           : size == 2 ? *(const int16_t *)slot
                           : size == 4 ? *(const int32_t *)slot
                                       : *(const int64_t *)slot;
        if (kind == judge_signed) snprintf(text, sizeof text, "%lld", number);
        else snprintf(text, sizeof text, "%llu", (unsigned long long)number & (~0ULL >> (64 - 8 * size)));
        put_value(text);
    } else if (kind == judge_real) {
        double number = size == sizeof(float)    ? *(const float *)slot
                        : size == sizeof(double) ? *(const double *)slot
                                                 : (double)*(const long double *)slot;
        snprintf(text, sizeof text, "%.16e", number);
        put_value(isnan(number) ? "NaN" : text);
    } else if (kind == judge_bool) {
        put_value(*(const char *)slot ? "true" : "false");
    } else if (kind == judge_char) {
        judge_write_text(slot, 1);
    } else {
        const void *pointer = *(void *const *)slot;
        if (kind == judge_list) write_list(pointer);
        else if (kind == judge_tree) write_tree(pointer);
        else if (pointer) judge_write_text(pointer, strlen(pointer));
        else judge_write_null();
    }
}

void judge_write_array(enum judge_kind kind, size_t size, const void *items, long count) {
    if (count < 0) refuse("the result's length was not set, or is negative");
    if (count && !items) refuse("the result is a null pointer, but its length is not 0");
    judge_begin();
    for (long index = 0; index < count; index++) judge_write(kind, size, (const char *)items + (size_t)index * size);
    judge_end();
}

void judge_write_grid(enum judge_kind kind, size_t size, const void *grid, long rows, const int *columns) {
    if (rows < 0 || (rows && (!grid || !columns))) refuse("the result's rows or their lengths were not set");
    judge_begin();
    for (long row = 0; row < rows; row++) judge_write_array(kind, size, ((void *const *)grid)[row], columns[row]);
    judge_end();
}

/* ---- Serving ---- */

static long long now(clockid_t clock) {
    struct timespec moment;
    clock_gettime(clock, &moment);
    return moment.tv_sec * 1000000000LL + moment.tv_nsec;
}

static long long cpu_of(const struct rusage *usage) {
    return (usage->ru_utime.tv_sec + usage->ru_stime.tv_sec) * 1000000000LL +
           (usage->ru_utime.tv_usec + usage->ru_stime.tv_usec) * 1000LL;
}

/* In trace.c, if this is a traced build. */
const char *judge_take_trace(void) __attribute__((weak));
void judge_set_tracing(int on) __attribute__((weak));

void judge_start_clock(void) {
    if (judge_set_tracing) judge_set_tracing(1);
    if (request[0] == '2') return;
    wall_spent -= now(CLOCK_MONOTONIC);
    cpu_spent -= now(CLOCK_PROCESS_CPUTIME_ID);
}

void judge_stop_clock(void) {
    if (request[0] != '2') {
        cpu_spent += now(CLOCK_PROCESS_CPUTIME_ID);
        wall_spent += now(CLOCK_MONOTONIC);
    }
    if (judge_set_tracing) judge_set_tracing(0);
}

static void read_request(void) {
    size_t capacity = 0;
    free(request);
    request = NULL;
    if (getline(&request, &capacity, requests) <= 0) _exit(0);
}

/* This runs before the solution's static initialisers, so each forked child runs them anew. */
__attribute__((constructor(102))) static void fork_for_each_request(void) {
    shared = getenv("JUDGE_SHARED_STATE") != NULL;
    requests = fdopen(3, "r");
    replies = fdopen(4, "w");
    judge_keep_log(!shared);
    fputs("ready\n", replies);
    for (fflush(replies); !shared; fflush(replies)) {
        int status;
        struct rusage usage;
        read_request();
        pid_t child = fork();
        if (child == 0) break;
        if (child < 0 || wait4(child, &status, 0, &usage) < 0) _exit(1);
#ifdef __APPLE__
        usage.ru_maxrss /= 1024;
#endif
        fprintf(replies, "\n. %d %lld %ld\n", status, cpu_of(&usage), usage.ru_maxrss);
    }
    birth = now(CLOCK_PROCESS_CPUTIME_ID);
}

int judge_serve(void (*one_case)(void)) {
    long long setup = now(CLOCK_PROCESS_CPUTIME_ID) - birth;
    own_pid = getpid();
    if (judge_set_tracing) judge_set_tracing(0);
    for (;; setup = 0) {
        if (shared) read_request();
        judge_wants_argument = request[0] == '1';
        cursor = request + 1;
        for (judge_open(); judge_more();) {
            cpu_spent = wall_spent = 0;
            result.length = 0;
            one_case();
            /* A copy that the solution forked must not answer too. */
            if (getpid() != own_pid) _exit(0);
            if (judge_take_trace) fputs(judge_take_trace(), replies);
            fprintf(replies, "= %lld %lld ", cpu_spent, wall_spent);
            put("\n");
            fwrite(result.bytes, 1, result.length, replies);
        }
        struct rusage children;
        getrusage(RUSAGE_CHILDREN, &children);
        judge_flush_log();
        fprintf(replies, "+ %lld %lld\n%s", setup, cpu_of(&children) - children_before, shared ? ". 0\n" : "");
        children_before = cpu_of(&children);
        fflush(replies);
        if (!shared) _exit(0);
    }
}
