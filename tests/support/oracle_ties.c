/* oracle_ties.c: how far a plan strays, and the least that any cheapest plan does. */
#include "ledger.h"
#include "oracle.h"

#include <math.h>
#include <stdlib.h>

/* The cells that a shift goes the way that a pose faces, to an eighth of a turn; negative in
 * reverse. */
static double cells_driven(const gm_piece *piece, int32_t pose, int32_t dx, int32_t dy) {
    const gm_pose *facing = gm_piece_pose(piece, (size_t)pose);
    double radians = floor(facing->angle / 45 + 0.5) * atan(1);
    double along = facing->has_angle ? cos(radians) * dx - sin(radians) * dy : 0;
    return fabs(along) < 1e-6 ? 0 : copysign(hypot(dx, dy), along);
}

bool oracle_reverses_freely(const gm_piece *piece) {
    double forward = INFINITY;
    double backward = INFINITY;
    const gm_move *move = NULL;
    for (size_t i = 0; (move = gm_piece_move(piece, i)) != NULL; i++) {
        double cells = cells_driven(piece, move->from, move->dx, move->dy);
        if (cells > 0) forward = fmin(forward, move->cost / cells);
        if (cells < 0) backward = fmin(backward, move->cost / -cells);
    }
    return !isinf(forward) && backward <= forward;
}

static double squared_distance_from(const gm_place *line, gm_place place) {
    if (!line) return 0;
    double dx = line[1].x - line[0].x;
    double dy = line[1].y - line[0].y;
    double cross = dx * (place.y - line[0].y) - dy * (place.x - line[0].x);
    return dx == 0 && dy == 0 ? 0 : cross * cross / (dx * dx + dy * dy);
}

double oracle_straying(const gm_piece *piece, const gm_place *line, gm_place from, int32_t move,
                       gm_place to) {
    double cells =
        move == GM_LINK ? 0 : cells_driven(piece, from.pose, to.x - from.x, to.y - from.y);
    return squared_distance_from(line, to) + 1e4 * fmax(-cells, 0);
}

/* Lowers the straying of what follows a state. False if nothing fell. */
static bool stray_on(rules *game, const double *units, const gm_place *line, int32_t from,
                     double *least, bool *waits) {
    bool fell = false;
    rules_landings(game, from);
    for (size_t i = 0; i < game->landing_count; i++) {
        const landing *way = &game->landings[i];
        double straying =
            least[from] + oracle_straying(game->piece, line, rules_spot(game, from).place,
                                          way->move, rules_spot(game, way->state).place);
        if (units[from] + way->units > units[way->state] || straying >= least[way->state]) continue;
        least[way->state] = straying;
        fell = waits[way->state] = true;
    }
    return fell;
}

double oracle_least_straying(rules *game, const gm_query *query, const double *from_starts,
                             double best, const gm_place *line) {
    double *least = must_allocate((size_t)game->states, sizeof *least);
    bool *waits = must_allocate((size_t)game->states, sizeof *waits);
    for (int32_t i = 0; i < game->states; i++) {
        waits[i] = from_starts[i] <= best && oracle_start_units(game, query, i) == from_starts[i];
        least[i] = waits[i] ? squared_distance_from(line, rules_spot(game, i).place) : INFINITY;
    }
    for (bool fell = true; fell;) {
        fell = false;
        for (int32_t i = 0; i < game->states; i++) {
            if (!waits[i]) continue;
            waits[i] = false;
            if (from_starts[i] <= best && oracle_may_leave(game, query, i))
                fell |= stray_on(game, from_starts, line, i, least, waits);
        }
    }
    double found = INFINITY;
    for (int32_t i = 0; i < game->states; i++)
        if (least[i] < found && from_starts[i] + oracle_goal_units(game, query, i) == best)
            found = least[i];
    free(least);
    free(waits);
    return found;
}
