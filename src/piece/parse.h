/* parse.h: the statements of a piece file. Each is entered with its keyword taken, and with the
 * builder's spot at that keyword. */
#ifndef GMI_PIECE_PARSE_H
#define GMI_PIECE_PARSE_H

#include "piece/scan.h"

typedef struct gmi_parser {
    gmi_scanner scanner;
    gm_builder *builder;
    /* The lists of the statement being read. */
    gmi_cell_list cells, priced; /* `cells` is a picture's or a move's `clear` */
    GMI_ARRAY(gm_curve_point) curve;
    GMI_ARRAY(gm_test) tests;
    GMI_ARRAY(gm_effect) effects;
    GMI_ARRAY(const char *) symbols;
    gmi_arena scratch; /* holds the symbols of sets */
} gmi_parser;

/* Reads a whole file into an empty builder, whose name and symmetry the file may replace. */
gm_status gmi_parse_declarations(gmi_word text, gm_builder *builder, gm_error *error);

/* Reads the lines of the picture too. */
gm_status gmi_parse_pose(gmi_parser *parser);
gm_status gmi_parse_move(gmi_parser *parser);
gm_status gmi_parse_counter(gmi_parser *parser, bool flag);
gm_status gmi_parse_terrain(gmi_parser *parser);
gm_status gmi_parse_touch(gmi_parser *parser);
gm_status gmi_parse_goal(gmi_parser *parser);

/* Parts of statements. What they point to lasts until the next statement. */
gm_status gmi_parse_condition(gmi_parser *parser, gm_condition *condition);
gm_status gmi_parse_effects(gmi_parser *parser, gm_effects *effects);
gm_status gmi_parse_ground(gmi_parser *parser, gm_ground *ground);

/* Whether a word holds only the marks of a picture. */
bool gmi_is_picture_row(gmi_word word);

#endif
