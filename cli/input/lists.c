/* lists.c: reads the flags that repeat: starts, goals and the world.
 *
 * An item is a few fields, whether it was typed after its flag, on a line of an @FILE, or in the
 * named columns of a table. */
#include "base/number.h"
#include "input/file.h"
#include "input/problem.h"
#include "input/table.h"

#include <stdlib.h>
#include <string.h>

static const column PLACE_COLUMNS[] = {{"x", NULL, true}, {"y", NULL, true}, {"pose", NULL, false}};
static const column PAIR_COLUMNS[] = {{"from_x", "x1", true},
                                      {"from_y", "y1", true},
                                      {"to_x", "x2", true},
                                      {"to_y", "y2", true},
                                      {"cost", NULL, true}};

typedef struct list {
    problem *task;
    flag which;
    const column *columns;
    size_t least_fields, most_fields;
    gm_place *places; /* none for fences and links, which go straight to the map */
    size_t count, capacity;
    size_t items_read;
} list;

static bool add_to_map(const list *items, gm_place from, const char *const *fields, fault *why) {
    gm_place to;
    if (!read_place(items->task, fields[2], fields[3], "", &to, why)) return false;
    gm_link link = {{from.x, from.y}, {to.x, to.y}, 0};
    if (items->which == FLAG_LINK && !read_cost(fields[4], &link.cost, why)) return false;
    gm_error error;
    gm_map *map = items->task->map;
    gm_status status = items->which == FLAG_LINK
                           ? gm_map_add_link(map, link, &error)
                           : gm_map_add_fence(map, (gm_fence){link.from, link.to}, &error);
    return status == GM_OK || refuse(why, "%s", error.message);
}

static bool add_item(list *items, const char *const *fields, fault *why) {
    const char *pose = items->most_fields == COUNT_OF(PLACE_COLUMNS) ? fields[2] : "";
    gm_place place;
    if (!read_place(items->task, fields[0], fields[1], pose, &place, why)) return false;
    items->items_read++;
    if (items->columns == PAIR_COLUMNS) return add_to_map(items, place, fields, why);
    items->places = with_room(items->places, items->count, &items->capacity, sizeof place);
    items->places[items->count++] = place;
    return true;
}

static bool refuse_shape(const list *items, fault *why) {
    bool posed = items->least_fields < items->most_fields;
    return refuse(why, "expected %s", posed ? "X,Y or X,Y:POSE" : FLAGS[items->which].value);
}

static bool add_line(list *items, char *line, fault *why) {
    const char *fields[MOST_COLUMNS] = {"", "", "", "", ""};
    size_t count = split_words(line, ",:; \t", fields, MOST_COLUMNS);
    if (count < items->least_fields || count > items->most_fields) return refuse_shape(items, why);
    return add_item(items, fields, why);
}

/* On the command line, commas join coordinates and colons join the rest. */
static bool is_punctuated_rightly(const char *typed) {
    const char *expected = ",:,:";
    while (*(typed += strcspn(typed, ",:;")))
        if (*typed++ != *expected++ || !*typed) return false;
    return true;
}

static void add_typed(list *items, const char *typed) {
    char *copy = copy_string(typed);
    fault why;
    if (!(is_punctuated_rightly(typed) ? add_line(items, copy, &why) : refuse_shape(items, &why)))
        fail("%s %s: %s", FLAGS[items->which].name, typed, why.message);
    free(copy);
}

static void add_lines(list *items, char *content, const char *title, const fault *no_header) {
    size_t number = 1;
    for (char *line = NULL; (line = next_line(&content)); number++) {
        line[strcspn(line, "#")] = '\0';
        line += strspn(line, ",; \t");
        if (!*line) continue;
        if (!items->items_read && !strchr("0123456789+-.", *line)) fail("%s", no_header->message);
        fault why;
        if (!add_line(items, line, &why)) fail("%s:%zu: %s", title, number, why.message);
    }
}

static void add_file(list *items, const char *path) {
    if (!*path) fail("%s: a file's name must follow the @", FLAGS[items->which].name);
    const char *title = file_title(path);
    text content = read_text(path);
    items->items_read = 0;
    table sheet;
    fault why;
    if (table_open(&sheet, content.bytes, title, items->columns, items->most_fields, &why)) {
        for (row next; table_next(&sheet, &next);)
            if (!row_is_sound(&next, &why) || !add_item(items, next.fields, &why))
                fail("%s:%zu: %s", title, next.line, why.message);
    } else {
        add_lines(items, content.bytes, title, &why);
    }
    gmi_buffer_free(&content);
}

static list read_list(problem *task, const args *line, flag which, size_t least, size_t most) {
    list items = {.task = task, .which = which, .least_fields = least, .most_fields = most};
    items.columns = most > COUNT_OF(PLACE_COLUMNS) ? PAIR_COLUMNS : PLACE_COLUMNS;
    for (size_t i = 0; i < line->given_count; i++) {
        const char *value = line->given[i].value;
        if (line->given[i].which != which) continue;
        if (value[0] == '@') {
            add_file(&items, value + 1);
        } else {
            add_typed(&items, value);
        }
    }
    return items;
}

static const gm_place *read_places(problem *task, const args *line, flag which, size_t *count) {
    list items = read_list(task, line, which, 2, 3);
    if (line->last[which] && !items.count)
        fail("%s %s: the file has no places", FLAGS[which].name, line->last[which]);
    *count = items.count;
    return items.places;
}

static const gm_cell *read_cells(problem *task, const args *line, flag which, size_t *count) {
    list items = read_list(task, line, which, 2, 2);
    gm_cell *cells = items.count ? allocate(items.count, sizeof *cells) : NULL;
    for (size_t i = 0; i < items.count; i++)
        cells[i] = (gm_cell){items.places[i].x, items.places[i].y};
    free(items.places);
    *count = items.count;
    return cells;
}

void read_lists(problem *task, const args *line) {
    gm_query *query = &task->query;
    query->starts = read_places(task, line, FLAG_FROM, &query->start_count);
    query->goals = read_places(task, line, FLAG_TO, &query->goal_count);
    query->blockers = read_cells(task, line, FLAG_BLOCK, &query->blocker_count);
    query->allies = read_cells(task, line, FLAG_PASS, &query->ally_count);
    query->stops = read_cells(task, line, FLAG_STOP, &query->stop_count);
    free(read_list(task, line, FLAG_FENCE, 4, 4).places);
    free(read_list(task, line, FLAG_LINK, 5, 5).places);
}
