/* fail.h: messages on standard error, and the ways in which the command ends early. */
#ifndef CLI_BASE_FAIL_H
#define CLI_BASE_FAIL_H

#include <gridmove/gridmove.h>

#define PRINTF_LIKE(at) __attribute__((format(printf, at, (at) + 1)))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

enum { EXIT_ANSWERED = 0, EXIT_NO_PLAN = 1, EXIT_TROUBLE = 2 };

/* Why something was refused, where the caller decides whether that ends the run. */
typedef struct fault {
    char message[1280];
} fault;

/* Fills *why and returns false. */
bool refuse(fault *why, const char *format, ...) PRINTF_LIKE(2);

void note(const char *format, ...) PRINTF_LIKE(1);
_Noreturn void fail(const char *format, ...) PRINTF_LIKE(1);

/* Fails with a library's error. `source` names the file or flag at fault, or is NULL. */
_Noreturn void fail_in(const char *source, const gm_error *error);

/* Fails if `status` is an error, and stops if it is GM_CANCELLED. Returns any other answer. */
gm_status require(gm_status status, const gm_error *error);

/* Names an unfinished file, to be removed if the command ends early; NULL for none. */
void remove_on_failure(const char *path);

/* From now on the first Ctrl-C, or the like, only makes interrupted() true. */
void catch_interrupts(void);

/* Has the shape of a query's cancel function. */
bool interrupted(void *unused);

/* Ends the command by the signal that was caught, if any, so that the shell sees why. */
void stop_if_interrupted(void);

/* These fail rather than return NULL. allocate() gives zeros. */
void *allocate(size_t count, size_t size);
char *copy_string(const char *string);

/* Returns `items`, moved if need be so that items[count] exists. */
void *with_room(void *items, size_t count, size_t *capacity, size_t size);

/* Puts '?' for each character that could steer a terminal. Newlines and tabs stay. */
void tame(char *bytes, size_t length);

#endif
