/* Indexed triangles as quads, which are all that is drawn. */
#ifndef S2D_NODES_MESH_TRIANGLE_PAIRS_H
#define S2D_NODES_MESH_TRIANGLE_PAIRS_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* Writes the next quad, and returns how many of the `count` indices it took. Two triangles with an edge in common fit
 * one, whose second and third corners are that edge. */
static inline size_t s2d_take_triangle_pair(const uint16_t *first, size_t count, uint16_t quad[4]) {
    for (int i = 0; count >= 6 && i < 3; i++) {
        const uint16_t *second = first + 3;
        const uint16_t a = first[(i + 1) % 3];
        const uint16_t b = first[(i + 2) % 3];
        for (int j = 0; j < 3; j++) {
            const uint16_t c = second[(j + 1) % 3];
            const uint16_t d = second[(j + 2) % 3];
            if ((a == c && b == d) || (a == d && b == c)) {
                memcpy(quad, (uint16_t[]){first[i], a, b, second[j]}, 4 * sizeof *quad);
                return 6;
            }
        }
    }
    memcpy(quad, (uint16_t[]){first[0], first[1], first[2], first[2]}, 4 * sizeof *quad);
    return 3;
}

#endif
