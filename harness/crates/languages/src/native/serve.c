/* Runs a stdio program on many inputs, from a snapshot or a fork before its own code has started.
 * One that works long before it reads is forked at its first read. This is linked into every build,
 * and does nothing unless judge gives the program the argument below.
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

#include "snapshot.h"

enum { TEXT_BYTES = 1 << 16, MOST_OUTPUT = 1 << 20, STARTS_SLOWLY = 86 };
enum { SLICE_MICROS = 100000, SEND_MICROS = 3000, TICK_MICROS = 1000, LONG_START_MICROS = 8000 };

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

/* It is mapped apart from the program's memory, which a snapshot puts back after each run. */
static struct {
    size_t received, taken, unsent;
    long long last_sent;
    char request[1 << 16], replies[1 << 16], text[TEXT_BYTES];
} *wire;

static int anonymous_file(void) {
#ifdef __linux__
    return memfd_create("stream", 0);
#else
    return fileno(tmpfile());
#endif
}

static long long micros(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000LL + now.tv_nsec / 1000;
}

static char next_byte(void) {
    if (wire->taken == wire->received) {
        ssize_t length = read(3, wire->request, sizeof wire->request);
        if (length <= 0) _exit(0);
        wire->taken = 0, wire->received = (size_t)length;
    }
    return wire->request[wire->taken++];
}

static void send_replies(void) {
    for (size_t sent = 0; sent < wire->unsent;) {
        ssize_t length = write(4, wire->replies + sent, wire->unsent - sent);
        if (length <= 0) _exit(1);
        sent += (size_t)length;
    }
    wire->unsent = 0;
    wire->last_sent = micros();
}

static void put_byte(char byte) {
    if (wire->unsent == sizeof wire->replies) send_replies();
    wire->replies[wire->unsent++] = byte;
}

static void put(const char *text) {
    while (*text) put_byte(*text++);
}

static int digit(char letter) { return letter <= '9' ? letter - '0' : letter - 'a' + 10; }

/* Ends a file at this length, and goes to this place in it. */
static void cut(int file, off_t length, off_t place) {
    if (ftruncate(file, length)) _exit(1);
    lseek(file, place, SEEK_SET);
}

/* Makes the request's next string the standard input. False at the end of the request. */
static int next_input(void) {
    char letter;
    while ((letter = next_byte()) != '"') {
        if (letter == '\n') return 0;
    }
    off_t size = 0;
    for (letter = next_byte(); letter != '"';) {
        ssize_t length = 0;
        for (; length < TEXT_BYTES && letter != '"'; letter = next_byte()) {
            wire->text[length++] = (char)(digit(letter) << 4 | digit(next_byte()));
        }
        if (pwrite(input, wire->text, (size_t)length, size) != length) _exit(1);
        size += length;
    }
    cut(input, size, 0);
    return 1;
}

static void reply(int status) {
    off_t size = lseek(output, 0, SEEK_END);
    if (judge_take_trace) put(judge_take_trace());
    if (status || size > MOST_OUTPUT) {
        put("= 0 0 null\n");
        return;
    }
    put("= 0 0 \"");
    for (off_t at = 0, length; at < size && (length = pread(output, wire->text, TEXT_BYTES, at)) > 0; at += length) {
        for (off_t index = 0; index < length; index++) {
            put_byte("0123456789abcdef"[wire->text[index] >> 4 & 15]);
            put_byte("0123456789abcdef"[wire->text[index] & 15]);
        }
    }
    put("\"\n");
}

/* Without a snapshot it forks, and returns only in a child, which goes on with the program. */
static void answer_requests(struct judge_snapshot *snapshot) {
    off_t printed = lseek(output, 0, SEEK_END);
    dup2(input, 0);
    for (put("ready\n");; put("+ 0\n. 0\n")) {
        send_replies();
        long long end = 0;
        while (next_input()) {
            if (!end) end = micros() + SLICE_MICROS;
            if (micros() > end) continue;
            cut(output, printed, printed);
            int status = 1;
            if (snapshot) {
                status = judge_run_from_snapshot(snapshot);
            } else {
                pid_t child = fork();
                if (child == 0) return;
                waitpid(child, &status, 0);
            }
            reply(status);
            /* What is unsent when an input hangs is lost, and waking judge for each costs too much. */
            if (micros() > wire->last_sent + SEND_MICROS) send_replies();
        }
    }
}

/* ---- The first read ----
 * The program starts on a pipe that stays empty, and a timer shows when it sleeps there. */

static int is_probe;
static long long last_cpu;
static long last_sleeps;

static void tick_in(long delay) {
    struct itimerval timer = {{0, 0}, {0, delay}};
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
    answer_requests(NULL);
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
    wire = mmap(NULL, sizeof *wire, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (wire == MAP_FAILED) _exit(1);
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
        cut(output, 0, 0);
    }
    if (WIFEXITED(status) && WEXITSTATUS(status) == STARTS_SLOWLY) await_first_read();
    else if (!is_single_threaded() || !judge_serve_from_snapshot(answer_requests)) answer_requests(NULL);
}
