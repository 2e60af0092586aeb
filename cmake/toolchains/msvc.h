/* MinGW's headers put these two after a declarator, where MSVC's __declspec may not stand. */
#include <_mingw.h>

#undef __MINGW_ATTRIB_NORETURN
#undef __MINGW_ATTRIB_DEPRECATED
#define __MINGW_ATTRIB_NORETURN
#define __MINGW_ATTRIB_DEPRECATED
