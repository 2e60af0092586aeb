/* message.h: parts of messages: a user's text made safe, a list of choices, a likely one. */
#ifndef GMI_COMMON_MESSAGE_H
#define GMI_COMMON_MESSAGE_H

#include <stddef.h>

/* Returned by value, so that it can be made inside an argument list. */
typedef struct gmi_excerpt {
    char text[400];
} gmi_excerpt;

/* The text with its unprintable bytes escaped, and "..." for all past about `most` bytes. */
gmi_excerpt gmi_escaped(const char *text, size_t length, size_t most);

/* "a, b or c", cut short if it is long. */
gmi_excerpt gmi_alternatives(const char *const *names, size_t count);

/* The name that is most nearly `typed`, or NULL if none is near. */
const char *gmi_likely_name(const char *typed, size_t length, const char *const *names,
                            size_t count);

/* "; did you mean 'x'?" for that name, or "". */
gmi_excerpt gmi_did_you_mean(const char *typed, size_t length, const char *const *names,
                             size_t count);

#endif
