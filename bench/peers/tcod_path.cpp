// libtcod's A* for the octile piece. It tells no cost, so the steps of its path are added up.
#include "tcod.hpp"

#include <cmath>

int main() {
    Job job;
    TCOD_path_t path =
        TCOD_path_new_using_function(job.width, job.height, step_cost, &job, M_SQRT2);
    job.answer([&](const Query &q) {
        if (!TCOD_path_compute(path, q.from_x, q.from_y, q.to_x, q.to_y)) return -1.0;
        double cost = 0;
        int last_x = q.from_x, last_y = q.from_y;
        for (int x, y; TCOD_path_walk(path, &x, &y, false); last_x = x, last_y = y)
            cost += x != last_x && y != last_y ? M_SQRT2 : 1;
        return cost;
    });
    TCOD_path_delete(path);
}
