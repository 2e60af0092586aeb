/* libraries.h: the outside libraries. The build defines as 1 those that it links. */
#ifndef GMF_BASE_LIBRARIES_H
#define GMF_BASE_LIBRARIES_H

#ifndef GMF_HAVE_PNG
#define GMF_HAVE_PNG 0
#endif
#ifndef GMF_HAVE_JPEG
#define GMF_HAVE_JPEG 0
#endif
#ifndef GMF_HAVE_YAML
#define GMF_HAVE_YAML 0
#endif
#ifndef GMF_HAVE_EXPAT
#define GMF_HAVE_EXPAT 0
#endif
#ifndef GMF_HAVE_JANSSON
#define GMF_HAVE_JANSSON 0
#endif
#ifndef GMF_HAVE_ZLIB
#define GMF_HAVE_ZLIB 0
#endif
#ifndef GMF_HAVE_ZSTD
#define GMF_HAVE_ZSTD 0
#endif

/* With 1, host/ parses documents and decompresses, by calling the program that runs the library. */
#ifndef GMF_HOSTED
#define GMF_HOSTED 0
#endif

#endif
