/* gridmove_fuzz --target=NAME [--sow=FOLDER | libFuzzer's arguments]
 *
 * libFuzzer passes over flags with two dashes. --sow writes the target's seeds and ends. */
#include "fuzz.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct target {
    const char *name;
    void (*run)(const uint8_t *bytes, size_t length);
    void (*sow)(void);
} target;

static const target TARGETS[] = {
    {"piece", fuzz_piece, sow_pieces},       {"name", fuzz_name, sow_names},
    {"builder", fuzz_builder, sow_scripts},  {"map", fuzz_map, sow_maps},
    {"lattice", fuzz_lattice, sow_lattices}, {"command", fuzz_command, sow_commands},
    {"calls", fuzz_calls, sow_scripts}};

static const target *chosen;
static const char *seed_folder;

void broken(const char *file, int line, const char *what) {
    fprintf(stderr, "%s:%d: broken: %s\n", file, line, what);
    abort();
}

static void *allocate_capped(void *context, size_t bytes) {
    const size_t cap = (size_t)128 << 20;
    ledger *book = context;
    return bytes > cap - book->live_bytes ? NULL : ledger_allocator(book).allocate(book, bytes);
}

gm_allocator capped_allocator(ledger *book) {
    return (gm_allocator){allocate_capped, ledger_allocator(book).release, book};
}

void require_outcome(gm_status status, const void *object, const gm_error *error) {
    REQUIRE(status <= GM_OK && (status == GM_OK) == (object != NULL));
    if (status == GM_OK) return;
    REQUIRE(error->status == status && error->line >= 0 && error->column >= 0);
    REQUIRE(error->message[0] && memchr(error->message, 0, sizeof error->message));
    REQUIRE(!strchr(error->message, '\033')); /* it could steer a terminal */
}

char *string_of(const uint8_t *bytes, size_t length) {
    return memcpy(must_allocate(length + 1, 1), bytes, length);
}

void sow(const char *prefix, const char *text) {
    static int count;
    char path[4096];
    snprintf(path, sizeof path, "%s/seed-%d", seed_folder, count++);
    FILE *file = fopen(path, "wb");
    REQUIRE(file && fprintf(file, "%s%s", prefix, text) >= 0 && fclose(file) == 0);
}

// NOLINTNEXTLINE(readability-non-const-parameter): libFuzzer declares it
int LLVMFuzzerInitialize(int *count, char ***arguments) {
    for (int i = 1; i < *count; i++) {
        const char *argument = (*arguments)[i];
        if (!strncmp(argument, "--sow=", 6)) seed_folder = argument + 6;
        for (int t = 0; !strncmp(argument, "--target=", 9) && t < COUNT_OF(TARGETS); t++)
            if (!strcmp(argument + 9, TARGETS[t].name)) chosen = &TARGETS[t];
    }
    if (!chosen) {
        fputs("gridmove_fuzz: give --target= with one of", stderr);
        for (int t = 0; t < COUNT_OF(TARGETS); t++) fprintf(stderr, " %s", TARGETS[t].name);
        fputs("\n", stderr);
        exit(2);
    }
    if (!seed_folder) return 0;
    chosen->sow();
    exit(0);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    chosen->run(bytes, length);
    return 0;
}
