// Uses all three libraries from C++: reads a map, plans on it and draws the plan.
#include <gridmove/draw.h>
#include <gridmove/formats.h>
#include <gridmove/gridmove.h>

#include <cstring>

int main() {
    const char rows[] = ".#.\n.#.\n...\n";
    gm_map_file *file;
    gm_piece *rook;
    gm_planner *planner;
    gm_plan *plan;
    gm_picture *picture;
    gm_place start = gm_at(0, 0);
    gm_place goal = gm_at(2, 0);
    gm_query query = gm_query_between(&start, &goal);
    if (gm_map_file_parse(rows, std::strlen(rows), nullptr, &file, nullptr) ||
        gm_piece_named("rook", 0, nullptr, &rook, nullptr) ||
        gm_planner_new(gm_map_file_map(file), rook, nullptr, &planner, nullptr) ||
        gm_planner_solve(planner, &query, &plan, nullptr))
        return 1;

    gm_scene scene = gm_scene_defaults();
    scene.map = gm_map_file_map(file);
    scene.piece = rook;
    scene.plan = plan;
    if (gm_draw(&scene, GM_SVG, nullptr, &picture, nullptr)) return 1;
    bool right = gm_plan_cost(plan) == 3 && std::strstr(gm_picture_bytes(picture), "<svg");

    gm_picture_free(picture);
    gm_plan_free(plan);
    gm_planner_free(planner);
    gm_piece_free(rook);
    gm_map_file_free(file);
    return right ? 0 : 1;
}
