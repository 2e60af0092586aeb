/* slides.h: the search for a piece that only slides along rows and columns, at one cost.
 *
 * Such a piece rests on few of the cells that it crosses, and tiles would label them all. This is
 * a plain breadth-first search of the places where it rests, which finds the end of a slide by
 * scanning a word of bits. A slide with `while` may begin where it could not go on, so its first
 * step has a mask of its own. */
#ifndef GMI_SEARCH_SLIDES_SLIDES_H
#define GMI_SEARCH_SLIDES_SLIDES_H

#include "search/engine.h"

extern const gmi_engine gmi_slides_engine;

#endif
