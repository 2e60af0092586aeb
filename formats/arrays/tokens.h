/* tokens.h: the tokens of a list, as JSON, Python, NumPy and C write one. */
#ifndef GMF_ARRAYS_TOKENS_H
#define GMF_ARRAYS_TOKENS_H

#include "base/span.h"

typedef enum gmf_token_type {
    GMF_END,
    GMF_OPEN, /* a bracket of any shape */
    GMF_CLOSE,
    GMF_COMMA,
    GMF_STRING, /* its text is what lies between the quotes */
    GMF_UNCLOSED_STRING,
    GMF_WORD
} gmf_token_type;

typedef struct gmf_token {
    gmf_token_type type;
    gmf_span text;
} gmf_token;

/* Skips blanks and comments first. */
gmf_token gmf_cut_token(gmf_span *rest);

static inline gmf_token gmf_peek_token(gmf_span rest) {
    return gmf_cut_token(&rest);
}

/* Cuts a character off a string's text. An escape is decoded into `spare`. */
bool gmf_cut_unescaped(gmf_span *rest, char spare[4], gmf_span *character);

#endif
