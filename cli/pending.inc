/* Calls that the libraries declare and do not define yet. This is linked last and is weak, so a real
 * definition always wins. Delete it when none is left. */
#include "base/fail.h"

#include <gridmove/vehicles.h>

#pragma GCC diagnostic ignored "-Wunused-parameter"
#define WEAK __attribute__((weak))
#define MISSING { fail("%s is not built yet", __func__); }

WEAK gm_state gm_plan_state(const gm_plan *plan, size_t moves) {
    static const int32_t zeros[GM_MAX_COUNTERS];
    return (gm_state){moves ? gm_plan_moves(plan)[moves - 1].to : gm_plan_start(plan), 0, zeros};
}
WEAK gm_direction gm_plan_direction(const gm_plan *plan, size_t move) { return GM_NO_DIRECTION; }
WEAK bool gm_is_lattice(const void *bytes, size_t length) { return false; }
WEAK gm_status gm_plan_check_states(const gm_map *map, const gm_piece *piece, const gm_query *query, const gm_state *states, const gm_plan_move *moves, size_t count, double cost, size_t *bad, gm_error *error) {
    return gm_plan_check(map, piece, query, states->place, moves, count, cost, bad, error);
}
WEAK gm_status gm_field_read_arrays(const gm_field *field, const gm_field_arrays *a, gm_error *error) {
    if (!a->costs || a->layer) MISSING
    return gm_field_read(field, a->area, a->pose, a->costs, a->area.width, error);
}
WEAK void gm_frame_path(const gm_frame *frame, bool y_down, gm_path_point *points, size_t count) {
    for (size_t i = 0; i < count; i++) points[i].angle *= 3.14159265358979323846 / 180;
}
WEAK double gm_plan_remaining(const gm_plan *plan) MISSING
WEAK const char *gm_planner_engine(gm_planner *planner) MISSING
WEAK gm_status gm_frame_cover(const gm_frame *f, bool y, const gm_point *c, size_t n, gm_cell *o, size_t m, size_t *k, gm_error *e) MISSING
WEAK gm_status gm_lattice_parse(const void *b, size_t n, const gm_lattice_options *o, gm_piece **p, gm_error *e) MISSING
WEAK gm_status gm_piece_with_body(const gm_piece *p, const char *b, double r, const gm_allocator *a, gm_piece **o, gm_error *e) MISSING
WEAK gm_status gm_plan_path(const gm_plan *p, const gm_piece *q, double s, gm_path_point *o, size_t m, size_t *k, gm_error *e) MISSING
WEAK gm_status gm_planner_moves(gm_planner *p, const gm_query *q, gm_plan **o, size_t m, size_t *k, gm_error *e) MISSING
WEAK gm_status gm_planner_plans(gm_planner *p, const gm_query *q, gm_plan **o, size_t m, size_t *k, gm_error *e) MISSING
WEAK gm_status gm_planner_smooth(gm_planner *p, const gm_query *q, const gm_plan *l, size_t *o, size_t *k, gm_error *e) MISSING
WEAK gm_status gm_planner_traps(gm_planner *p, const gm_query *q, size_t m, const gm_state **o, size_t *k, gm_error *e) MISSING
WEAK double gm_field_state_cost(const gm_field *f, gm_state s) { return gm_field_cost(f, s.place); }
WEAK bool gm_map_sees(const gm_map *m, gm_cell a, gm_cell b, int32_t z) MISSING
