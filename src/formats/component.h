/* The optional formats component. Its functions exist in every build, so their callers need no #ifdef. */
#ifndef S2D_FORMATS_COMPONENT_H
#define S2D_FORMATS_COMPONENT_H

#include <scene2d/api.h>

/* `what` is the work that cannot be done, such as "reading XML". */
bool s2d_fail_needs_formats(const char *where, const char *what);

#endif
