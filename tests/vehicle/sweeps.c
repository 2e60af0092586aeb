/* The cells that each move of a vehicle needs free are those that its true body passes over:
 * none is missing, and none is to spare. */
#include "../piece/fixtures.h"
#include "geometry.h"

#include <math.h>

enum { VEHICLES = 50, SAMPLES = 100 };

static bool lists_cell(const gm_cell *cells, size_t count, int32_t x, int32_t y) {
    for (size_t i = 0; i < count; i++)
        if (cells[i].x == x && cells[i].y == y) return true;
    return false;
}

static bool move_needs_cell(const gm_piece *piece, const gm_move *move, gm_cell cell) {
    const gm_pose *from = gm_piece_pose(piece, (size_t)move->from);
    const gm_pose *to = gm_piece_pose(piece, (size_t)move->to);
    return lists_cell(from->cells, from->cell_count, cell.x, cell.y) ||
           lists_cell(to->cells, to->cell_count, cell.x - move->dx, cell.y - move->dy) ||
           lists_cell(move->clear, move->clear_count, cell.x, cell.y);
}

/* A move has at most two stretches, and each gets half of the samples. */
static attitude attitude_along(const gm_piece *piece, const gm_move *move, double share) {
    gm_place from = {0, 0, move->from};
    gm_place to = {move->dx, move->dy, move->to};
    if (!move->curve_count) return attitude_between(piece, from, to, share);
    assert_int_equal(move->curve_count, 1);
    attitude joint = {move->curve->x, move->curve->y, -move->curve->angle * acos(-1) / 180};
    return share < 0.5
               ? attitude_on_arc(attitude_between(piece, from, to, 0), joint, 2 * share)
               : attitude_on_arc(joint, attitude_between(piece, from, to, 1), 2 * share - 1);
}

static void compare_move(const body *vehicle, const gm_piece *piece, const gm_move *move) {
    int reach = body_reach(vehicle);
    attitude samples[SAMPLES + 1];
    double slack =
        0; /* no point of the body is ever farther than this from where a sample has it */
    for (int i = 0; i <= SAMPLES; i++) {
        samples[i] = attitude_along(piece, move, (double)i / SAMPLES);
        attitude last = samples[i - (i > 0)];
        double turn = fabs(remainder(samples[i].angle - last.angle, 2 * acos(-1)));
        slack = fmax(slack,
                     0.51 * (hypot(samples[i].x - last.x, samples[i].y - last.y) + reach * turn));
    }
    int far = reach + abs(move->dx) + abs(move->dy);
    for (gm_cell cell = {0, -far}; cell.y <= far; cell.y++) {
        for (cell.x = -far; cell.x <= far; cell.x++) {
            bool needed = move_needs_cell(piece, move, cell);
            bool touched = false;
            for (int i = 0; i <= SAMPLES && !touched; i++)
                touched = fmax(fabs(samples[i].x - cell.x), fabs(samples[i].y - cell.y)) <= reach &&
                          body_touches(vehicle, samples[i], needed ? slack : 0, cell);
            if (touched != needed)
                fail_msg("%s at %g m: '%s' from pose %d %s %d,%d", vehicle->name,
                         vehicle->resolution, move->name, move->from,
                         needed ? "never comes near" : "forgets", cell.x, cell.y);
        }
    }
}

static void compare_pose(const body *vehicle, const gm_piece *piece, int32_t index) {
    const gm_pose *pose = gm_piece_pose(piece, (size_t)index);
    gm_place place = {0, 0, index};
    attitude at = attitude_between(piece, place, place, 0);
    int reach = body_reach(vehicle);
    for (gm_cell cell = {0, -reach}; cell.y <= reach; cell.y++)
        for (cell.x = -reach; cell.x <= reach; cell.x++)
            if (body_touches(vehicle, at, 0, cell) !=
                lists_cell(pose->cells, pose->cell_count, cell.x, cell.y))
                fail_msg("%s at %g m: '%s' is wrong at %d,%d", vehicle->name, vehicle->resolution,
                         pose->name, cell.x, cell.y);
}

TEST(footprints_and_swept_cells_are_those_of_the_body) {
    for (uint64_t seed = 0; seed < VEHICLES; seed++) {
        dice rolls = dice_seeded(seed);
        body vehicle = seed % 2 ? random_steerer(&rolls) : random_body(&rolls);
        gm_piece *piece = piece_named(vehicle.name, vehicle.resolution);
        int32_t poses = (int32_t)gm_piece_pose_count(piece);
        for (int32_t pose = 0; pose < poses; pose++) compare_pose(&vehicle, piece, pose);
        int32_t chosen = dice_below(&rolls, poses);
        for (size_t i = 0; i < gm_piece_move_count(piece); i++)
            if (gm_piece_move(piece, i)->from == chosen)
                compare_move(&vehicle, piece, gm_piece_move(piece, i));
        assert_null(gm_piece_warning(piece, 0));
        assert_text_makes_it_again(piece);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(footprints_and_swept_cells_are_those_of_the_body)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
