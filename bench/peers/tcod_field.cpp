// libtcod's Dijkstra: a whole field for the walker on terrain.
#include "tcod.hpp"

#include <cmath>

int main() {
    Job job;
    TCOD_dijkstra_t field =
        TCOD_dijkstra_new_using_function(job.width, job.height, step_cost, &job, 0);
    job.answer([&](const Query &q) {
        TCOD_dijkstra_compute(field, q.from_x, q.from_y);
        return std::round(TCOD_dijkstra_get_distance(field, q.to_x, q.to_y));
    });
    TCOD_dijkstra_delete(field);
}
