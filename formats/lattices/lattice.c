/* lattice.c: makes a piece of headings and primitives, for a robot that is one point. */
#include "lattices/lattice.h"

#include "common/sweep.h"

#include <stdio.h>

enum { MOST_REACH = 1024 }; /* of a primitive, in cells */

#define END_TOLERANCE 0.25 /* in cells. Generators round, and some let a curve miss a little */

bool gmf_lattice_begin(gmf_lattice *lattice, const char *name, double resolution, int64_t headings,
                       const char *at) {
    gmf_reader *reader = lattice->reader;
    if (!(resolution >= 1e-9 && resolution <= 1e9))
        return GMF_FAIL_AT(reader, at, "the lattice's resolution must be a number above 0");
    if (lattice->resolution == 0) lattice->resolution = resolution;
    if (fabs(lattice->resolution / resolution - 1) > 1e-4)
        return GMF_FAIL_AT(reader, at,
                           "the lattice is made for a resolution of %s m, but the map's is %s m: "
                           "generate one for the map, or describe the robot as a vehicle",
                           gmi_print_rounded(resolution, 7).text,
                           gmi_print_rounded(lattice->resolution, 7).text);
    if (headings < 1) return GMF_FAIL(reader, "the lattice has no headings");
    if (headings > GM_MAX_POSES)
        return GMF_TOO_LARGE(reader, "the lattice has too many headings: the limit is %d",
                             GM_MAX_POSES);
    lattice->heading_count = headings;
    return gm_builder_new(name, GM_SYMMETRY_NONE, lattice->options.allocator, &lattice->builder,
                          &reader->error) == GM_OK;
}

/* To a millionth of a degree, so that a file's rounded pi / 2 is 90. */
static double degrees_of(const gmf_lattice *lattice, double yaw) {
    double degrees = remainder(lattice->y_down ? -yaw : yaw, 2 * GMI_PI) / GMI_DEGREE;
    double tidy = round(degrees * 2) / 2;
    if (fabs(tidy - degrees) > 1e-4) tidy = round(degrees * 1e6) / 1e6;
    return tidy < 0 ? round((tidy + 360) * 1e6) / 1e6 : tidy + 0;
}

bool gmf_lattice_add_headings(gmf_lattice *lattice) {
    for (int i = 0; i < lattice->heading_count; i++) {
        char name[16];
        (void)snprintf(name, sizeof name, "h%d", i);
        gm_pose pose = gm_pose_defaults();
        pose.angle = degrees_of(lattice, lattice->yaws[i]);
        pose.has_angle = true;
        for (int earlier = 0; earlier < i; earlier++)
            if (degrees_of(lattice, lattice->yaws[earlier]) == pose.angle)
                return GMF_FAIL(lattice->reader, "the headings %d and %d have the same angle",
                                earlier, i);
        if (fmod(pose.angle, 45) == 0)
            pose.facing = (gm_direction)(GM_NORTH + (10 - (int)(pose.angle / 45)) % 8);
        else
            pose.name = name;
        if (gm_builder_add_pose(lattice->builder, &pose, &lattice->reader->error)) return false;
    }
    return true;
}

static gm_curve_point point_of(const gmf_lattice *lattice, gmf_sample sample) {
    double down = lattice->y_down ? sample.y : -sample.y;
    return (gm_curve_point){round(sample.x / lattice->resolution * 1e6) / 1e6,
                            round(down / lattice->resolution * 1e6) / 1e6,
                            degrees_of(lattice, sample.yaw)};
}

static int64_t nearest_heading(const gmf_lattice *lattice, double yaw) {
    int64_t best = 0;
    for (int64_t i = 1; i < lattice->heading_count; i++)
        if (fabs(remainder(lattice->yaws[i] - yaw, 2 * GMI_PI)) <
            fabs(remainder(lattice->yaws[best] - yaw, 2 * GMI_PI)))
            best = i;
    return best;
}

static bool check_primitive(const gmf_lattice *lattice, const gmf_primitive *primitive) {
    gmf_reader *reader = lattice->reader;
    gmi_numeral id = gmi_print_number((double)primitive->id);
    if (primitive->from < 0 || primitive->from >= lattice->heading_count || primitive->to < 0 ||
        primitive->to >= lattice->heading_count)
        return GMF_FAIL_AT(reader, primitive->at, "primitive %s names a heading beyond 0 to %d",
                           id.text, (int)lattice->heading_count - 1);
    if (!primitive->sample_count)
        return GMF_FAIL_AT(reader, primitive->at, "primitive %s has no poses", id.text);
    for (size_t i = 0; i < primitive->sample_count; i++) {
        gmf_sample sample = primitive->samples[i];
        if (!(fmax(fabs(sample.x), fabs(sample.y)) / lattice->resolution <= MOST_REACH))
            return GMF_TOO_LARGE(reader, "primitive %s goes too far: the limit is %d cells",
                                 id.text, MOST_REACH);
    }
    gmf_sample last = primitive->samples[primitive->sample_count - 1];
    double x = last.x / lattice->resolution;
    double y = last.y / lattice->resolution;
    if (!(fabs(x - primitive->dx) <= END_TOLERANCE && fabs(y - primitive->dy) <= END_TOLERANCE))
        return GMF_FAIL_AT(reader, primitive->at,
                           "primitive %s of heading %d does not end on a cell: its last pose is "
                           "%s,%s cells away, not %s,%s",
                           id.text, (int)primitive->from, gmi_print_rounded(x, 3).text,
                           gmi_print_rounded(y, 3).text, gmi_print_number(primitive->dx).text,
                           gmi_print_number(primitive->dy).text);
    if (nearest_heading(lattice, last.yaw) != primitive->to)
        return GMF_FAIL_AT(reader, primitive->at,
                           "primitive %s of heading %d should end in heading %d, but its last "
                           "pose is nearer to heading %d",
                           id.text, (int)primitive->from, (int)primitive->to,
                           (int)nearest_heading(lattice, last.yaw));
    return true;
}

static const char *name_of_move(gm_curve_point start, gm_curve_point end) {
    static const char *const names[3][3] = {{"back-left", "back", "back-right"},
                                            {"right", "wait", "left"},
                                            {"forward-right", "forward", "forward-left"}};
    double turn = gmi_motion_turn(start, end);
    gmi_vector ahead = gmi_ahead(start.angle + turn / 2);
    double along = gmi_dot(ahead, gmi_position(end));
    double aside = gmi_cross(ahead, gmi_position(end));
    if (fabs(aside) > 2 * fabs(along)) return aside > 0 ? "sideways-right" : "sideways-left";
    return names[1 + (along > 0) - (along < 0)][1 + (turn > 0) - (turn < 0)];
}

/* SBPL truncates, and then takes 1 off what was negative, even if that was a whole number. */
static int32_t sbpl_cell(double metres, double resolution) {
    double from_corner = metres + resolution / 2;
    return (int32_t)(from_corner / resolution) - (from_corner < 0);
}

static bool list_sampled_cells(const gmf_lattice *lattice, const gmf_primitive *primitive,
                               gm_move *move, gm_cell **cells) {
    *cells = gmf_allocate(lattice->reader, primitive->sample_count + 2, sizeof **cells);
    if (!*cells) return false;
    for (size_t i = 0; i < primitive->sample_count; i++)
        (*cells)[i] = (gm_cell){sbpl_cell(primitive->samples[i].x, lattice->resolution),
                                sbpl_cell(primitive->samples[i].y, lattice->resolution)};
    (*cells)[primitive->sample_count] = (gm_cell){0, 0};
    (*cells)[primitive->sample_count + 1] = (gm_cell){move->dx, move->dy};
    move->priced_count = primitive->sample_count + 2;
    return true;
}

static bool list_crossed_cells(const gmf_lattice *lattice, gm_curve_point start, gm_curve_point end,
                               gm_move *move, gm_cell **cells) {
    gmf_reader *reader = lattice->reader;
    gmi_canvas canvas = {.allocator = &reader->file->allocator};
    if (!gmi_canvas_around(&canvas, gmi_point_figure(), move)) return GMF_NO_MEMORY(reader);
    gmi_mark_move(&canvas, gmi_point_figure(), move, start.angle, end.angle);
    move->priced_count = gmi_canvas_list(&canvas, NULL, 0);
    *cells = gmf_allocate(reader, move->priced_count, sizeof **cells);
    if (*cells) (void)gmi_canvas_list(&canvas, *cells, move->priced_count);
    gmi_canvas_release(&canvas);
    return *cells;
}

bool gmf_lattice_add(gmf_lattice *lattice, const gmf_primitive *primitive) {
    gmf_reader *reader = lattice->reader;
    if (!check_primitive(lattice, primitive)) return false;
    gm_move move = gm_move_defaults();
    move.from = (int32_t)primitive->from;
    move.to = (int32_t)primitive->to;
    move.dx = (int32_t)primitive->dx;
    move.dy = (int32_t)(lattice->y_down ? primitive->dy : -primitive->dy);
    move.cost = primitive->cost;
    move.pricing = GM_PRICE_MAX;
    gm_curve_point start = {0, 0, degrees_of(lattice, lattice->yaws[move.from])};
    gm_curve_point end = {move.dx, move.dy, degrees_of(lattice, lattice->yaws[move.to])};
    move.name = name_of_move(start, end);

    /* The last sample is the end, and the first may be the start: the exact ones stand for them. */
    gm_curve_point *curve = gmf_allocate(reader, primitive->sample_count, sizeof *curve);
    if (!curve) return false;
    for (size_t i = 0; i + 1 < primitive->sample_count; i++) {
        gm_curve_point point = point_of(lattice, primitive->samples[i]);
        if (i || point.x != 0 || point.y != 0 || fabs(gmi_motion_turn(start, point)) > 0.1)
            curve[move.curve_count++] = point;
    }
    move.curve = curve;
    gm_cell *cells = NULL;
    bool listed = primitive->sampled_price ? list_sampled_cells(lattice, primitive, &move, &cells)
                                           : list_crossed_cells(lattice, start, end, &move, &cells);
    move.priced = cells;
    bool added = listed && gm_builder_add_move(lattice->builder, &move, &reader->error) == GM_OK;
    gmf_release(reader, curve);
    gmf_release(reader, cells);
    lattice->move_count++;
    return added;
}
