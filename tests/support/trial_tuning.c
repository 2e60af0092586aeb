/* trial_tuning.c: lowers the library's thresholds, so that small maps reach every engine and every
 * hand-over. It sees inside the library, as trial_engines.c does, but decides no answer. */
#include "api/planner.h"
#include "trial_parts.h"

gm_status trial_planner(trial *run, const gm_planner_options *options, gm_planner **planner) {
    gm_status status = gm_planner_new(run->map, run->piece, options, planner, &run->error);
    dice rolls = run->tuning; /* a copy, so that all the planners of a scene are alike */
    bool is_tuned = run->kind != SCENE_PLAIN && run->kind != SCENE_LARGE;
    if (status == GM_OK && run->favours_lines)
        gmi_planner_search(*planner)->space.tuning.patience_with_tiles =
            dice_below(&rolls, 3) / 100.0;
    if (status != GM_OK || !is_tuned || dice_percent(&rolls, 35)) return status;
    gmi_tuning *tuning = &gmi_planner_search(*planner)->space.tuning;
    if (dice_percent(&rolls, 40)) tuning->skipped_engines = (uint32_t)dice_below(&rolls, 256);
    if (dice_percent(&rolls, 25)) tuning->narrowest_lane = (gmi_lane)dice_below(&rolls, GMI_LANES);
    if (dice_percent(&rolls, 50)) {
        tuning->first_probe = (uint64_t)dice_between(&rolls, 1, 8);
        tuning->probe_share = (uint64_t)dice_between(&rolls, 1, 4);
    }
    if (dice_percent(&rolls, 30)) tuning->shortest_ride = 1;
    tuning->jumps_avoid_crowds = dice_percent(&rolls, 40);
    if (dice_percent(&rolls, 40)) tuning->jump_expansions = (uint64_t)dice_below(&rolls, 40);
    tuning->index_bytes_per_cell = 4000;
    tuning->core_share = dice_below(&rolls, 4) / 3.0;
    if (dice_percent(&rolls, 20)) tuning->bitboard_work = (uint64_t)dice_between(&rolls, 1, 600);
    if (dice_percent(&rolls, 40)) tuning->fewest_lattice_edges = 0;
    if (dice_percent(&rolls, 70)) tuning->patience_with_tiles = dice_below(&rolls, 3) / 30.0;
    return GM_OK;
}
