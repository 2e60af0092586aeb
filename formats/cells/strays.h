/* strays.h: the symbols of a map that stand for nothing, and the one refusal that names them. */
#ifndef GMF_CELLS_STRAYS_H
#define GMF_CELLS_STRAYS_H

#include "cells/symbols.h"

enum { GMF_MAX_STRAYS = 64 };

/* Start from zero. */
typedef struct gmf_strays {
    const char *at; /* of the first */
    gm_cell cell;
    int32_t last_column, last_row; /* that have any */
    size_t zeros, ones;            /* how many of the other cells are those numbers */
    size_t count;
    bool more; /* than there is room for */
    struct {
        char text[GM_MAX_SYMBOL + 9]; /* cut short if no legend could name it */
        size_t length, cells;
    } items[GMF_MAX_STRAYS];
} gmf_strays;

static inline gmf_span gmf_stray(const gmf_strays *strays, size_t index) {
    const char *text = strays->items[index].text;
    return (gmf_span){text, text + strays->items[index].length};
}

/* False if there is no room for another symbol. */
bool gmf_add_stray(gmf_strays *strays, gmf_span symbol, const char *at, gm_cell cell);

/* Fills the reader's error. */
void gmf_describe_strays(gmf_reader *reader, gmf_alphabet alphabet, const gmf_strays *strays);

#endif
