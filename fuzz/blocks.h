/* blocks.h: notes what our code takes from malloc, so that an abandoned call can be cleaned up. */
#ifndef FUZZ_BLOCKS_H
#define FUZZ_BLOCKS_H

/* Either of the other two ends the watch. Only the calling thread is watched. */
void blocks_watch(void);
void blocks_forget(void);
void blocks_free_all(void);

#endif
