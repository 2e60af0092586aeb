/* number.h: reads numbers as people and spreadsheets write them. */
#ifndef CLI_BASE_NUMBER_H
#define CLI_BASE_NUMBER_H

#include "base/fail.h"

/* Reads a finite decimal from the first `length` bytes. A comma may stand for the point, unless it
 * could as well be marking thousands. */
bool read_number(const char *digits, size_t length, double *value, fault *why);

/* Reads a whole number, perhaps written as 3.0. */
bool read_whole(const char *digits, int32_t *value, fault *why);

/* Reads a number that is not negative. */
bool read_cost(const char *digits, double *value, fault *why);

/* Metres have an m after them, as in 2.5m. */
bool in_metres(const char *digits);
bool read_metres(const char *digits, double *metres, fault *why);

/* Reads a length, in cells or metres, that is not negative, and gives it in cells. */
bool read_length(const char *digits, double resolution, double *cells, fault *why);

/* An angle has deg or rad after it, and is given in degrees. */
bool is_angle(const char *digits);
bool read_angle(const char *digits, double *degrees, fault *why);

#endif
