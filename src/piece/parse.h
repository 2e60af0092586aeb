/* parse.h: the statements of a piece file. Each is entered with its keyword taken, and with the
 * builder's spot at that keyword. */
#ifndef GMI_PIECE_PARSE_H
#define GMI_PIECE_PARSE_H

#include "piece/scan.h"

typedef struct gmi_parser {
    gmi_scanner scanner;
    gm_builder *builder;
    gmi_cell_list cells; /* of the picture or the `clear` being read */
} gmi_parser;

/* Reads a whole file into an empty builder, whose name and symmetry the file may replace. */
gm_status gmi_parse_declarations(gmi_word text, gm_builder *builder, gm_error *error);

/* Reads the lines of the picture too. */
gm_status gmi_parse_pose(gmi_parser *parser);
gm_status gmi_parse_move(gmi_parser *parser);

/* Whether a word holds only the marks of a picture. */
bool gmi_is_picture_row(gmi_word word);

#endif
