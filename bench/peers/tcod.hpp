// tcod.hpp: the job's map, as the callback that libtcod's searches take.
#pragma once

#include "job.hpp"

#include <libtcod/path.h>

inline float step_cost(int x, int y, int to_x, int to_y, void *job) {
    return float(static_cast<const Job *>(job)->step(x, y, to_x, to_y));
}
