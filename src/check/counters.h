/* counters.h: tests and changes the values that a piece carries. */
#ifndef GMI_CHECK_COUNTERS_H
#define GMI_CHECK_COUNTERS_H

#include <gridmove/gridmove.h>

/* Those past the piece's counters are 0, so that equal values have equal bytes. */
typedef struct gmi_tally {
    int32_t of[GM_MAX_COUNTERS];
} gmi_tally;

/* `values` may be NULL, for the piece's starting ones. */
gmi_tally gmi_tally_of(const gm_piece *piece, const int32_t *values);

/* Each returns the counter that is at fault, or -1: one outside its range, one that differs, one
 * whose test fails, or one that an effect would take out of its range. */
int32_t gmi_tally_out_of_range(const gm_piece *piece, const gmi_tally *tally);
int32_t gmi_tally_differs(const gmi_tally *a, const gmi_tally *b);
int32_t gmi_tally_fails(const gmi_tally *tally, gm_condition condition);
int32_t gmi_tally_change(const gm_piece *piece, gmi_tally *tally, gm_effects effects);

#endif
