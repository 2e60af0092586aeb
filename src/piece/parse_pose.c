/* parse_pose.c: `pose NAME [facing DIRECTION] [angle DEGREES]` and the picture under it. */
#include "piece/parse.h"

typedef struct picture_so_far {
    int32_t rows;
    bool anchored;
    gm_cell origin; /* cells and the origin count from the picture's top-left */
} picture_so_far;

static size_t count_marks(gmi_word word, const char *marks) {
    size_t count = 0;
    for (size_t i = 0; i < word.length; i++) count += word.text[i] && strchr(marks, word.text[i]);
    return count;
}

bool gmi_is_picture_row(gmi_word word) {
    return word.length && count_marks(word, "o.@") == word.length;
}

/* Takes in a row with a wrong mark too, so that the error can be about that mark. */
static bool is_meant_as_picture_row(const gmi_scanner *scanner) {
    gmi_word word = scanner->word;
    char first = *word.text;
    return first == 'o' || first == '.' || first == '@' ||
           count_marks(word, "o.@OxX01*") == word.length;
}

/* Someone who draws with '#' has written a comment, and would get a smaller pose unawares. */
static bool warn_of_drawn_comment(gmi_parser *parser, const picture_so_far *picture) {
    const gmi_scanner *scanner = &parser->scanner;
    gmi_word comment = {scanner->word.text, (size_t)(scanner->line_end - scanner->word.text)};
    while (comment.length && comment.text[comment.length - 1] == ' ') comment.length--;
    bool divider = comment.text == scanner->line_start && picture->rows > 0;
    if (!comment.length || divider || count_marks(comment, "#o.@") < comment.length) return true;
    return gmi_piece_warn(&parser->builder->declared, scanner->line,
                          "%s is a comment, not part of the picture: a covered cell is 'o'",
                          gmi_quoted(comment).text);
}

static gm_status refuse_mark(gmi_scanner *scanner, size_t index) {
    gmi_word rest = {scanner->word.text + index, scanner->word.length - index};
    size_t length = gmi_printable_length(rest);
    scanner->word = (gmi_word){rest.text, length ? length : 1};
    if (*rest.text != '@')
        return gmi_scan_expected(scanner, "'o', '.' or '@' in a picture", NULL, 0);
    return gmi_scan_blame(scanner, GMI_FAIL(scanner->error, GM_BAD_INPUT,
                                            "a picture has one origin, but this is a second '@'"));
}

static gm_status parse_picture_row(gmi_parser *parser, picture_so_far *picture) {
    gmi_scanner *scanner = &parser->scanner;
    gmi_word row = scanner->word;
    for (size_t x = 0; x < row.length; x++) {
        gm_cell cell = {(int32_t)x, picture->rows};
        if (row.text[x] == '.') continue;
        if (row.text[x] == '@' && !picture->anchored) {
            picture->anchored = true;
            picture->origin = cell;
        } else if (row.text[x] != 'o') {
            return refuse_mark(scanner, x);
        }
        /* One cell too many is enough for the builder to refuse the pose. */
        if (parser->cells.count > (size_t)GM_MAX_FOOTPRINT * GM_MAX_FOOTPRINT) continue;
        if (!GMI_PUSH(&parser->builder->declared.arena.allocator, parser->cells, cell))
            return GMI_NO_MEMORY(scanner->error);
    }
    picture->rows++;
    (void)gmi_scan_take(scanner);
    if (scanner->word.length == 0) return GM_OK;
    return gmi_scan_expected(scanner, "a picture's row without spaces ('.' is an empty cell)", NULL,
                             0);
}

/* Leaves the scanner on the last line that belongs to the picture. */
static gm_status parse_picture(gmi_parser *parser, picture_so_far *picture) {
    gmi_scanner *scanner = &parser->scanner;
    parser->cells.count = 0;
    for (gmi_scanner ahead = *scanner; gmi_scan_line(&ahead);) {
        if (ahead.word.length && !is_meant_as_picture_row(&ahead)) break;
        *scanner = ahead;
        gm_status status = ahead.word.length ? parse_picture_row(parser, picture) : GM_OK;
        if (status) return status;
        if (!warn_of_drawn_comment(parser, picture)) return GMI_NO_MEMORY(scanner->error);
    }
    if (picture->rows == 0 || parser->cells.count) return GM_OK;
    return GMI_FAIL_AT_SPOT(scanner->error, GM_BAD_INPUT, parser->builder->spot,
                            "this pose's picture covers no cell: expected an 'o' or an '@'");
}

static gm_status parse_heading(gmi_scanner *scanner, gm_pose *pose) {
    static const char *const words[] = {"facing", "angle"};
    gm_status status = GM_OK;
    while (scanner->word.length && !status) {
        int clause = gmi_word_index(scanner->word, words, 2);
        if (clause < 0)
            return gmi_scan_expected(scanner, "'facing', 'angle' or the end of the line", words, 2);
        if (clause ? pose->has_angle : pose->facing != GM_NO_DIRECTION)
            return gmi_scan_said_twice(scanner, "pose");
        (void)gmi_scan_take(scanner);
        if (clause) {
            pose->has_angle = true;
            status = gmi_scan_number(scanner, "degrees from east toward north, such as 22.5",
                                     &pose->angle);
        } else {
            int eighths = 0;
            status =
                gmi_scan_choice(scanner, &gmi_direction_words[GM_NORTH], GM_NORTHWEST, &eighths);
            pose->facing = (gm_direction)(GM_NORTH + eighths);
        }
    }
    return status;
}

gm_status gmi_parse_pose(gmi_parser *parser) {
    gmi_scanner *scanner = &parser->scanner;
    char name[GMI_MAX_NAME + 1];
    picture_so_far picture = {0, false, {0, 0}};
    gm_pose pose = gm_pose_defaults();
    gmi_spot name_spot = gmi_scan_spot(scanner, scanner->word.text);
    gm_status status = gmi_scan_name(scanner, "pose", name);
    if (!status) status = parse_heading(scanner, &pose);
    if (!status) status = parse_picture(parser, &picture);
    if (status) return status;

    gm_cell *cells = parser->cells.items;
    size_t count = parser->cells.count;
    if (count && !picture.anchored) {
        gm_rect box = gmi_cells_bounds(cells, count);
        picture.origin = (gm_cell){box.x, box.y};
    }
    for (size_t i = 0; i < count; i++)
        cells[i] = (gm_cell){cells[i].x - picture.origin.x, cells[i].y - picture.origin.y};
    pose.name = name;
    pose.cells = cells;
    pose.cell_count = count;
    pose.anchored = picture.anchored;
    status = gm_builder_add_pose(parser->builder, &pose, scanner->error);
    return gmi_place_error(status, name_spot, scanner->error);
}
