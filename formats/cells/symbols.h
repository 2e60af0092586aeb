/* symbols.h: what a symbol or a number in a map stands for, by the legend and then by custom. */
#ifndef GMF_CELLS_SYMBOLS_H
#define GMF_CELLS_SYMBOLS_H

#include "base/reader.h"

/* The custom that holds where the legend is silent. */
typedef enum gmf_alphabet {
    GMF_TYPED,     /* . # 0 1 and the like */
    GMF_MOVING_AI, /* . G S E @ O T W */
    GMF_NONZERO    /* any number but 0 is a wall */
} gmf_alphabet;

#define GMF_NO_COST (-1.0) /* of a symbol that stands for nothing */

/* What the legend calls a cell of a table that holds nothing. */
#define GMF_EMPTY_SYMBOL "empty"

typedef struct gmf_meaning {
    double cost;
    gm_direction arrow;
    gmf_mark mark;
    const char *symbol; /* what the map calls the cell, if not what the file does */
    double height;      /* when heights are read; a wall has none */
} gmf_meaning;

static inline gmf_meaning gmf_priced(double cost) {
    return (gmf_meaning){.cost = cost, .mark = GMF_UNMARKED};
}

/* Reads the legend, and gathers whatever else of the options gives a symbol a meaning. */
bool gmf_parse_legend(gmf_reader *reader);

/* The name of the option that holds the legend. */
static inline const char *gmf_legend_option(const gmf_reader *reader) {
    return reader->purpose == GMF_HEIGHTS ? "height-legend" : "legend";
}

/* The piece's own spelling of a symbol, or NULL if it does not name it. */
const char *gmf_piece_symbol(const gmf_reader *reader, gmf_span symbol);

/* False if the legend does not have the symbol. A number matches however it is spelled. */
bool gmf_in_legend(const gmf_reader *reader, gmf_span symbol, gmf_meaning *meaning);

gmf_meaning gmf_symbol_meaning(const gmf_reader *reader, gmf_alphabet alphabet, gmf_span symbol);
gmf_meaning gmf_number_meaning(const gmf_reader *reader, gmf_alphabet alphabet, double number);

/* A kind for the readers that name their own cells: `cost`, unless the legend has another. */
gm_kind gmf_named_kind(const gmf_reader *reader, const char *symbol, double cost);

/* Words the file's rule, for the alphabet and the options. */
void gmf_state_rule(gmf_reader *reader, gmf_alphabet alphabet, bool numbers_only);

#endif
