/* What Tiled cannot say about a map's looks, and so leaves to properties and classes. */
#ifndef SIDESCROLLER_SCENERY_H
#define SIDESCROLLER_SCENERY_H

#include "art.h"

/* Gives each act its own backdrop, and makes clouds drift, crystals glow and chimneys smoke. */
void scenery_enliven(const Art *art, s2d_node map);

#endif
