#include "output/sink.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

static _Noreturn void fail_to_write(const sink *out) {
    fail("cannot write %s: %s", out->title, strerror(errno));
}

static mode_t mode_of_new_files(void) {
    mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

/* The draft lies beside its target, since a rename is atomic only within one file system. */
static void open_draft(sink *out, const char *path, const struct stat *existing) {
    out->target = existing ? realpath(path, NULL) : copy_string(path);
    if (!out->target || (existing && access(out->target, W_OK) != 0)) fail_to_write(out);
    const char *slash = strrchr(out->target, '/');
    text_bytes(&out->draft, out->target, slash ? (size_t)(slash + 1 - out->target) : 0);
    text_add(&out->draft, ".gridmove-XXXXXX");
    catch_interrupts();
    (void)signal(SIGXFSZ, SIG_IGN); /* so that a size limit is an error, and the draft is removed */
    out->descriptor = mkstemp(out->draft.bytes);
    if (out->descriptor < 0) fail_to_write(out);
    remove_on_failure(out->draft.bytes);
    /* Some file systems have no modes, which is no reason to lose the output. */
    (void)fchmod(out->descriptor, existing ? existing->st_mode & 0777 : mode_of_new_files());
}

static bool same_file(const struct stat *a, const struct stat *b) {
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

sink sink_open(const char *path) {
    sink out = {.descriptor = STDOUT_FILENO, .title = "standard output"};
    if (!path || strcmp(path, "-") == 0) return out;
    out.title = path;
    struct stat existing;
    struct stat standard;
    bool exists = stat(path, &existing) == 0;
    if (exists && fstat(STDOUT_FILENO, &standard) == 0 && same_file(&existing, &standard))
        return out;
    if (exists && !S_ISREG(existing.st_mode)) { /* a pipe or a device must not be replaced */
        out.descriptor = open(path, O_WRONLY | O_CLOEXEC);
        if (out.descriptor < 0) fail_to_write(&out);
    } else {
        open_draft(&out, path, exists ? &existing : NULL);
    }
    return out;
}

void sink_write(sink *out, const char *bytes, size_t length) {
    while (length) {
        ssize_t written = write(out->descriptor, bytes, length);
        if (written < 0 && errno == EINTR) continue;
        if (written < 0) fail_to_write(out);
        bytes += written;
        length -= (size_t)written;
    }
}

void sink_drain(sink *out, text *gathered) {
    sink_write(out, gathered->bytes, gathered->length);
    gathered->length = 0;
}

void sink_close(sink *out) {
    if (out->target && !interrupted(NULL) && fsync(out->descriptor) != 0 && errno != EINVAL)
        fail_to_write(out);
    if (out->descriptor != STDOUT_FILENO && close(out->descriptor) != 0) fail_to_write(out);
    stop_if_interrupted();
    if (out->target && rename(out->draft.bytes, out->target) != 0) fail_to_write(out);
    remove_on_failure(NULL);
    free(out->target);
    gmi_buffer_free(&out->draft);
}

void print_to(const char *path, text *gathered) {
    sink out = sink_open(path);
    sink_drain(&out, gathered);
    sink_close(&out);
    gmi_buffer_free(gathered);
}

void print(text *gathered) {
    print_to(NULL, gathered);
}

static void protect(const char *input, flag which, const struct stat *output) {
    struct stat facts;
    if (input && stat(input, &facts) == 0 && same_file(&facts, output))
        fail("%s would overwrite %s, which this command reads", FLAGS[which].name, input);
}

void protect_inputs(const args *line) {
    static const flag outputs[] = {FLAG_OUTPUT, FLAG_PICTURE};
    const char *picture = line->last[FLAG_PICTURE];
    if (picture && line->last[FLAG_OUTPUT] && strcmp(picture, line->last[FLAG_OUTPUT]) == 0)
        fail("--output and --picture name the same file, %s", picture);
    for (size_t i = 0; i < COUNT_OF(outputs); i++) {
        const char *path = line->last[outputs[i]];
        struct stat output;
        if (!path || stat(path, &output) != 0 || !S_ISREG(output.st_mode)) continue;
        protect(line->operands[0], outputs[i], &output);
        for (size_t j = 0; j < line->given_count; j++) {
            given_flag given = line->given[j];
            if (FLAGS[given.which].traits & NAMES_FILE) protect(given.value, outputs[i], &output);
            if (given.value[0] == '@') protect(given.value + 1, outputs[i], &output);
        }
    }
}

bool has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, extension) == 0;
}
