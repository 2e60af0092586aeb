/* csv.h: parts the rows of a table into fields, as spreadsheets save them. */
#ifndef GMI_COMMON_CSV_H
#define GMI_COMMON_CSV_H

#include <stdbool.h>
#include <stddef.h>

typedef enum gmi_csv_end { GMI_CSV_MORE, GMI_CSV_ROW_ENDS, GMI_CSV_OPEN_QUOTE } gmi_csv_end;

/* It comes without the blanks and the double quotes around it. */
typedef struct gmi_csv_field {
    const char *text;
    size_t length;
    bool quoted; /* each quote inside it is still doubled */
    gmi_csv_end end;
} gmi_csv_field;

/* Cuts one field off the text from *at to `end`, with the separator or newline that follows. Only
 * a quote that starts a field is special. One that is never closed is taken as it stands. */
gmi_csv_field gmi_csv_cut(const char **at, const char *end, char separator);

#endif
