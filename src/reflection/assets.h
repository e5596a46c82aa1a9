/* References to an asset of any type. NULL is ignored. */
#ifndef S2D_REFLECTION_ASSETS_H
#define S2D_REFLECTION_ASSETS_H

#include <scene2d/variant.h>

void s2d_retain_asset(s2d_variant asset);
void s2d_release_asset(s2d_variant asset);

#endif
