/* lattices.c: the readers of lattices. The input is a file as it stands. */
#include "../tests/vehicle/lattice_samples.h"
#include "fuzz.h"

#include <gridmove/vehicles.h>

void fuzz_lattice(const uint8_t *bytes, size_t length) {
    static const char *const bodies[] = {NULL, NULL, "round:2", "[[2,0],[-1,1],[-1,-1]]cells"};
    ledger book = {0};
    gm_allocator allocator = capped_allocator(&book);
    gm_lattice_options options = gm_lattice_defaults();
    options.allocator = &allocator;
    options.footprint = bodies[length % 4];
    gm_piece *piece = NULL;
    gm_error error = {0};
    (void)gm_is_lattice(bytes, length);
    gm_status status = gm_lattice_parse(bytes, length, &options, &piece, &error);
    require_outcome(status, piece, &error);
    if (piece) {
        const char *text = gm_piece_text(piece);
        gm_piece *again = NULL;
        status = gm_piece_parse(text, strlen(text), &allocator, &again, NULL);
        REQUIRE(status == GM_NO_MEMORY ||
                (again && gm_piece_move_count(again) == gm_piece_move_count(piece)));
        gm_piece_free(again);
    }
    gm_piece_free(piece);
    REQUIRE(!book.live_blocks);
}

void sow_lattices(void) {
    sow("", MPRIM);
    sow("", UNEVEN_MPRIM);
    sow("", NAV2);
}
