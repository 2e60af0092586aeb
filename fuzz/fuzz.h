/* fuzz.h: what the targets share. A target aborts if the product breaks a promise. */
#ifndef FUZZ_FUZZ_H
#define FUZZ_FUZZ_H

#include "../tests/support/dice.h"
#include "../tests/support/ledger.h"

#define REQUIRE(promise) ((promise) ? (void)0 : broken(__FILE__, __LINE__, #promise))
_Noreturn void broken(const char *file, int line, const char *what);

/* Counts in `book`, and refuses to hold more than 128 MiB, so that a large input ends quickly. */
gm_allocator capped_allocator(ledger *book);

/* An object comes with GM_OK alone, and an error comes with its words. */
void require_outcome(gm_status status, const void *object, const gm_error *error);

/* The bytes and a terminator. The caller frees it. */
char *string_of(const uint8_t *bytes, size_t length);

/* Writes a seed: `prefix`, then `text`. */
void sow(const char *prefix, const char *text);

void fuzz_piece(const uint8_t *bytes, size_t length);
void fuzz_name(const uint8_t *bytes, size_t length);
void fuzz_builder(const uint8_t *bytes, size_t length);
void fuzz_map(const uint8_t *bytes, size_t length);
void fuzz_lattice(const uint8_t *bytes, size_t length);
void fuzz_command(const uint8_t *bytes, size_t length);
void fuzz_calls(const uint8_t *bytes, size_t length);

void sow_pieces(void);
void sow_names(void);
void sow_maps(void);
void sow_lattices(void);
void sow_commands(void);
void sow_scripts(void);

#endif
