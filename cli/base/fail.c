#include "base/fail.h"

#include "common/memory.h"
#include "common/utf8.h"

#include <signal.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static _Atomic(const char *) unfinished_path;
static atomic_int caught_signal;

static void remove_unfinished(void) {
    const char *path = atomic_load(&unfinished_path);
    if (path) unlink(path);
}

void tame(char *bytes, size_t length) {
    for (size_t at = 0, size = 0; at < length; at += size) {
        uint32_t code = 0;
        size = gmi_utf8_decode(bytes + at, length - at, &code);
        /* Bytes that are not UTF-8 stay, so that a name in another encoding comes back whole. */
        if (!gmi_is_printable(code) && code != '\n' && code != '\t' && code != GMI_NOT_UTF8)
            memset(bytes + at, '?', size);
    }
}

/* Takes no memory, since it also reports the lack of it. */
static void say(const char *format, va_list arguments) {
    char message[4096];
    (void)vsnprintf(message, sizeof message, format, arguments);
    tame(message, strlen(message));
    (void)fprintf(stderr, "gridmove: %s\n", message);
}

bool refuse(fault *why, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(why->message, sizeof why->message, format, arguments);
    va_end(arguments);
    return false;
}

void note(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say(format, arguments);
    va_end(arguments);
}

void fail(const char *format, ...) {
    remove_unfinished();
    va_list arguments;
    va_start(arguments, format);
    say(format, arguments);
    va_end(arguments);
    _Exit(EXIT_TROUBLE); /* not exit(): other threads may still be searching */
}

void fail_in(const char *source, const gm_error *error) {
    if (!source) fail("%s", error->message);
    if (error->line <= 0) fail("%s: %s", source, error->message);
    if (error->column <= 0) fail("%s:%d: %s", source, error->line, error->message);
    fail("%s:%d:%d: %s", source, error->line, error->column, error->message);
}

gm_status require(gm_status status, const gm_error *error) {
    if (status < 0) fail_in(NULL, error);
    if (status == GM_CANCELLED) stop_if_interrupted();
    return status;
}

void remove_on_failure(const char *path) {
    unfinished_path = path;
}

static void end_by_signal(int number) {
    remove_unfinished();
    (void)signal(number, SIG_DFL);
    (void)raise(number);
}

/* A second signal does not wait, in case the command is stuck writing to a pipe. */
static void remember_signal(int number) {
    if (atomic_exchange(&caught_signal, number)) end_by_signal(number);
}

void catch_interrupts(void) {
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    struct sigaction action = {.sa_handler = remember_signal};
    sigemptyset(&action.sa_mask);
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        struct sigaction before;
        sigaction(numbers[i], &action, &before);
        if (before.sa_handler == SIG_IGN) sigaction(numbers[i], &before, NULL); /* as under nohup */
    }
}

bool interrupted(void *unused) {
    (void)unused;
    return atomic_load_explicit(&caught_signal, memory_order_relaxed) != 0;
}

void stop_if_interrupted(void) {
    int number = atomic_load(&caught_signal);
    if (!number) return;
    end_by_signal(number);
    _Exit(128 + number);
}

void *allocate(size_t count, size_t size) {
    gm_allocator libc = gmi_allocator_or_default(NULL);
    void *block = gmi_allocate_zeroed(&libc, count, size);
    if (!block) fail("out of memory");
    return block;
}

char *copy_string(const char *string) {
    size_t size = strlen(string) + 1;
    return memcpy(allocate(size, 1), string, size);
}

void *with_room(void *items, size_t count, size_t *capacity, size_t size) {
    gm_allocator libc = gmi_allocator_or_default(NULL);
    if (!gmi_grow(&libc, (void *)&items, capacity, count + 1, size)) fail("out of memory");
    return items;
}
