/* offer.h: gives a node of the search of lines its label, and queues it. */
#ifndef GMI_SEARCH_LINES_OFFER_H
#define GMI_SEARCH_LINES_OFFER_H

#include "search/lines/lines.h"

GMI_INLINE gmi_tile *gmi_line_tile(gmi_line_node node) {
    return gmi_block_tile(node.block->tiles, node.x >> 4, node.y >> 4);
}

GMI_INLINE double gmi_line_label(const gmi_lines *lines, gmi_line_node node) {
    return gmi_tile_label(gmi_line_tile(node), lines->labels->lane,
                          (gmi_node){node.x, node.y, node.pose, 0});
}

GMI_INLINE double gmi_line_weight(const gmi_lines *lines, const gmi_edge *edge, gmi_line_node at) {
    return gmi_tile_weight(gmi_line_tile(at), &lines->lowered->graph.net, edge, at.x, at.y);
}

GMI_INLINE bool gmi_line_may_link(gmi_line_node node) {
    return node.block->linked >> ((node.y >> 4 & 3) * GMI_BLOCK_TILES + (node.x >> 4 & 3)) & 1;
}

/* Whether it has no plain edge or link to follow. */
GMI_INLINE bool gmi_line_only_rides(const gmi_lines *lines, gmi_line_node node) {
    const gmi_line_pose *pose = &lines->poses.items[node.pose];
    return pose->first_step == pose->end_step && !(node.block->linked && gmi_line_may_link(node));
}

/* The least units, above `after`, for which a node enters a ride; or infinity. A ride that is paid
 * on entering does not move on entering. */
GMI_INLINE double gmi_line_next_cast(const gmi_lines *lines, gmi_line_node node, double label,
                                     double after) {
    const gmi_line_pose *pose = &lines->poses.items[node.pose];
    size_t end = pose->pays_alike ? pose->first_ride + 1 : pose->end_ride;
    double least = INFINITY;
    for (size_t i = pose->first_ride; i < end; i++) {
        double units = label + gmi_line_weight(lines, lines->rides.items[i].enter, node);
        least = units > after && units < least ? units : least;
    }
    return least;
}

/* The bits of doubles that are not negative have the order of their values. */
GMI_INLINE void gmi_line_queue(gmi_lines *lines, gmi_line_node node, double units) {
    gmi_radix_item item = {0,
                           (uint64_t)node.pose << 48 | (uint64_t)node.y << 24 | (uint64_t)node.x};
    memcpy(&item.key, &units, sizeof units);
    if (!gmi_radix_push(lines->allocator, &lines->waiting, item)) lines->failed = true;
}

GMI_INLINE gmi_line_node gmi_line_queued(const gmi_lines *lines, gmi_radix_item item) {
    int32_t x = (int32_t)(item.value & 0xFFFFFF);
    int32_t y = (int32_t)(item.value >> 24 & 0xFFFFFF);
    gmi_block *block = gmi_blocks_near(lines->grid.blocks, lines->grid.area.width, x >> 6, y >> 6);
    return (gmi_line_node){(gmi_line_block *)block, x, y, (int32_t)(item.value >> 48)};
}

/* For a node in a tile with marks, whose label has just fallen. */
void gmi_lines_meet_goals(gmi_lines *lines, gmi_line_node node, double label);

GMI_INLINE void gmi_line_offer(gmi_lines *lines, gmi_line_node node, double units, uint32_t hint) {
    const gmi_labels *labels = lines->labels;
    double label = gmi_line_label(lines, node);
    lines->effort += GMI_EFFORT_OF_A_NODE;
    if (units > labels->limit) {
        lines->outgrew_lanes |=
            units <= lines->bound && label > labels->limit && labels->lane != GMI_LANE_DOUBLE;
        return;
    }
    if (units >= label) return;
    size_t lane = gmi_lane_at(node.x, node.y, node.pose);
    gmi_set_label(gmi_line_tile(node), labels->lane, lane, units);
    *gmi_hint_at(labels, gmi_line_tile(node), lane) = hint;
    if (gmi_line_tile(node)->first_mark) gmi_lines_meet_goals(lines, node, units);
    bool waits = lines->poses.items[node.pose].pays_first && gmi_line_only_rides(lines, node);
    gmi_line_queue(lines, node, waits ? gmi_line_next_cast(lines, node, units, -1) : units);
}

#endif
