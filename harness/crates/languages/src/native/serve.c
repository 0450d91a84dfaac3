/* Runs a stdio program on many inputs by forking before its own code has started or, if that works long
 * before it reads, at its first read. It is linked into every build, and
 * does nothing unless judge gives the program the argument below.
 * docs/architecture.md describes the protocol. */
#define _GNU_SOURCE
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { MOST_OUTPUT = 1 << 20, SLICE_MS = 100, TICK_MICROS = 1000, LONG_START_MICROS = 8000, STARTS_SLOWLY = 86 };

/* In trace.c, if this is a traced build. */
const char *judge_take_trace(void) __attribute__((weak));

/* A fork would lose the other threads. Only glibc tells, from 2.32 on. */
#if defined __GLIBC__ && __GLIBC__ * 100 + __GLIBC_MINOR__ >= 232
#include <sys/single_threaded.h>
static int is_single_threaded(void) { return __libc_single_threaded; }
#else
static int is_single_threaded(void) { return 0; }
#endif

static int input, output;

static int anonymous_file(void) {
#ifdef __linux__
    return memfd_create("stream", 0);
#else
    return fileno(tmpfile());
#endif
}

static long long millis(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000LL + now.tv_nsec / 1000000;
}

static int digit(char letter) { return letter <= '9' ? letter - '0' : letter - 'a' + 10; }

static void fill(int file, const char *bytes, size_t length) {
    if (ftruncate(file, 0) || pwrite(file, bytes, length, 0) != (ssize_t)length) _exit(1);
    lseek(file, 0, SEEK_SET);
}

static void reply(FILE *replies, int status) {
    off_t size = lseek(output, 0, SEEK_END);
    if (judge_take_trace) fputs(judge_take_trace(), replies);
    if (status || size > MOST_OUTPUT) {
        fputs("= 0 0 null\n", replies);
        return;
    }
    fputs("= 0 0 \"", replies);
    unsigned char chunk[4096];
    for (off_t at = 0, length; (length = pread(output, chunk, sizeof chunk, at)) > 0; at += length) {
        for (off_t index = 0; index < length; index++) {
            putc_unlocked("0123456789abcdef"[chunk[index] >> 4], replies);
            putc_unlocked("0123456789abcdef"[chunk[index] & 15], replies);
        }
    }
    fputs("\"\n", replies);
}

/* Returns only in a child, which goes on with the program. */
static void answer_requests(void) {
    FILE *requests = fdopen(3, "r"), *replies = fdopen(4, "w");
    off_t printed = lseek(output, 0, SEEK_END);
    char *request = NULL;
    size_t room = 0;
    dup2(input, 0);
    for (fputs("ready\n", replies); !fflush(replies) && getline(&request, &room, requests) > 0;) {
        long long end = millis() + SLICE_MS;
        for (char *next = request; millis() < end && (next = strchr(next, '"'));) {
            size_t length = 0;
            for (next++; *next != '"'; next += 2) request[length++] = (char)(digit(next[0]) << 4 | digit(next[1]));
            next++;
            fill(input, request, length);
            if (ftruncate(output, printed)) _exit(1);
            lseek(output, printed, SEEK_SET);
            int status = 1;
            pid_t child = fork();
            if (child == 0) return;
            waitpid(child, &status, 0);
            reply(replies, status);
            /* A child would write out a copy of what is still buffered. */
            fflush(replies);
        }
        fputs("+ 0\n. 0\n", replies);
    }
    _exit(0);
}

/* ---- The first read ----
 * The program starts on a pipe that stays empty, and a timer shows when it sleeps there. */

static int is_probe;
static long long last_cpu;
static long last_sleeps;

static void tick_in(long micros) {
    struct itimerval timer = {{0, 0}, {0, micros}};
    setitimer(ITIMER_REAL, &timer, NULL);
}

static void tick(int signal_number) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    long long cpu = clock() * (1000000LL / CLOCKS_PER_SEC);
    int is_asleep = usage.ru_nvcsw > last_sleeps && cpu - last_cpu < TICK_MICROS / 4;
    last_cpu = cpu, last_sleeps = usage.ru_nvcsw;
    if (is_probe && (is_asleep || cpu > LONG_START_MICROS)) _exit(is_asleep ? 0 : STARTS_SLOWLY);
    if (!is_asleep) {
        tick_in(TICK_MICROS);
        return;
    }
    if (!is_single_threaded()) _exit(1);
    signal(signal_number, SIG_DFL);
    answer_requests();
}

static void await_first_read(void) {
    int ends[2];
    struct sigaction action = {.sa_handler = tick, .sa_flags = SA_RESTART};
    if (pipe(ends) || dup2(ends[0], 0) < 0) _exit(1);
    sigaction(SIGALRM, &action, NULL);
    tick_in(TICK_MICROS);
}

/* A trace and a mutant's choice are made anew for each input, from the program's first line. */
__attribute__((constructor(102))) static void serve(int count, char **arguments) {
    if (count != 2 || strcmp(arguments[1], "--judge-serve")) return;
    input = anonymous_file(), output = anonymous_file();
    dup2(output, 1);
    int status = 0;
    if (!judge_take_trace && !getenv("JUDGE_MUTANT") && is_single_threaded()) {
        pid_t probe = fork();
        is_probe = probe == 0;
        if (is_probe) {
            await_first_read();
            return;
        }
        waitpid(probe, &status, 0);
        fill(output, "", 0);
    }
    if (WIFEXITED(status) && WEXITSTATUS(status) == STARTS_SLOWLY) await_first_read();
    else answer_requests();
}
