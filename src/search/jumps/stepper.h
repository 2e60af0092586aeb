/* stepper.h: recognises a piece that steps to its four or eight neighbours, and works out which
 * turns a cheapest plan can do without.
 *
 * Of the many cheapest plans over open ground, jump point search keeps one: diagonal steps first,
 * or vertical steps first for a piece with no diagonals. Any other turn has a *bypass*: one or two
 * steps between the same ends that cost less, or as much and are in that order. Such a turn is
 * needed only where its bypass is illegal, or on other ground. There it is *forced*.
 *
 *     . . m      the turn east, north through n          . # m      a wall spoils the bypass,
 *     . p n      has the bypass from p to m              . p n      so n is a jump point */
#ifndef GMI_SEARCH_JUMPS_STEPPER_H
#define GMI_SEARCH_JUMPS_STEPPER_H

#include "graph/graph.h"

#include <stdlib.h>

/* Directions run clockwise, so the odd ones are diagonal. */
enum {
    GMI_EAST = 0,
    GMI_SOUTH = 2,
    GMI_WEST = 4,
    GMI_NORTH = 6,
    GMI_DIRECTIONS = 8,
    GMI_NO_DIRECTION = 8
};

GMI_INLINE gm_cell gmi_step(int direction) {
    static const gm_cell steps[] = {{1, 0},   {1, 1},  {0, 1},  {-1, 1}, {-1, 0},
                                    {-1, -1}, {0, -1}, {1, -1}, {0, 0}};
    return steps[direction];
}

typedef struct gmi_bypass {
    uint8_t first, last; /* `first` is GMI_NO_DIRECTION if one step does it */
} gmi_bypass;

typedef struct gmi_stepper {
    bool has_diagonals;
    uint8_t directions;              /* a bit for each that the piece has */
    gmi_edge edges[GMI_DIRECTIONS];  /* by direction */
    double straight, diagonal;       /* units at a price of 1; without diagonals, two steps */
    uint8_t natural[GMI_DIRECTIONS]; /* by the way in: the ways out that have no bypass */
    uint8_t turns[GMI_DIRECTIONS];   /* those that have one */
    gmi_bypass bypasses[GMI_DIRECTIONS][GMI_DIRECTIONS];
} gmi_stepper;

/* False if the edges are not those of a stepper. */
bool gmi_stepper_of(const gmi_network *net, gmi_stepper *stepper);

/* Whether a scan in this direction is a sweep, which casts a ray to each side. */
GMI_INLINE bool gmi_sweeps(const gmi_stepper *stepper, int direction) {
    return direction % (stepper->has_diagonals ? 2 : 4);
}

/* The next direction that the piece has: clockwise for side 0, and against the clock for 1. */
GMI_INLINE int gmi_side_of(const gmi_stepper *stepper, int direction, int side) {
    int turn = stepper->has_diagonals ? 1 : 2;
    return (direction + (side ? GMI_DIRECTIONS - turn : turn)) % GMI_DIRECTIONS;
}

/* Some steps in one direction, and then some in another. */
typedef struct gmi_legs {
    int directions[2];
    int32_t steps[2];
} gmi_legs;

/* The way over open ground that the search keeps. */
gmi_legs gmi_legs_between(const gmi_stepper *stepper, gm_cell from, gm_cell to);

/* What that way weighs. */
GMI_INLINE double gmi_open_units(const gmi_stepper *stepper, int32_t dx, int32_t dy) {
    int32_t across = abs(dx);
    int32_t down = abs(dy);
    int32_t both = gmi_min(across, down);
    return stepper->diagonal * both + stepper->straight * (across + down - 2 * both);
}

#endif
