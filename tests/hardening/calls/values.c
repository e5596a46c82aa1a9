#include "hardening/calls/arguments.h"

#include <float.h>
#include <limits.h>
#include <math.h>

size_t below(size_t count) {
    return rng_below(&world.random, count);
}

bool one_in(size_t count) {
    return below(count) == 0;
}

bool flag(void) {
    return one_in(2);
}

bool slips(void) {
    return world.sloppy && one_in(4);
}

float real(float low, float high) {
    const float sound = rng_float(&world.random, low, high);
    if (!slips())
        return one_in(4) && floorf(sound) >= low ? floorf(sound) : sound;
    if (world.extreme && !one_in(4))
        return ONE_OF(float, FLT_MAX, 1e30F, 1e19F, 3e9F, 16777216, 1e6F, 9e4F, 90, 1e-4F, 1e-20F, FLT_MIN, 1e-44F) *
               (one_in(4) ? -1.0F : 1.0F);
    return ONE_OF(float, NAN, INFINITY, -INFINITY, 0, -0.0F, -sound);
}

float optional(float low, float high) {
    return flag() ? 0 : real(low, high);
}

float place(void) {
    return real(-15, 70);
}

float length(void) {
    return real(4, 50);
}

float angle(void) {
    return flag() ? real(-400, 400) : 90 * (float)below(4);
}

float seconds(void) {
    return one_in(8) ? 0 : real(0.01F, 0.2F);
}

int whole(int low, int high) {
    if (!slips())
        return rng_int(&world.random, low, high);
    return world.extreme ? ONE_OF(int, INT_MAX, INT_MIN, INT_MAX - 1, 1 << 24, -(1 << 24), 65536, 999, -1, 0)
                         : ONE_OF(int, -2, -1, 0, high + 1);
}

int choice(int count) {
    return slips() ? ONE_OF(int, -1, count, 256 + count - 1, INT_MAX) : (int)below((size_t)count);
}

size_t position(size_t count) {
    return slips() ? ONE_OF(size_t, SIZE_MAX, SIZE_MAX / 2 + 1, UINT32_MAX, 1000) : below(count);
}

int side(void) {
    return slips() ? ONE_OF(int, 0, -1, INT_MIN, INT_MAX, S2D_MAX_IMAGE_SIDE + 1) : 1 + (int)below(LONGEST_SIDE);
}

s2d_color color(void) {
    const uint32_t bits = rng_next(&world.random) | 0x404040;
    return s2d_rgba((uint8_t)bits, (uint8_t)(bits >> 8), (uint8_t)(bits >> 16),
                    one_in(4) ? (uint8_t)(bits >> 24) : 255);
}

s2d_vec2 point(void) {
    return (s2d_vec2){place(), place()};
}

s2d_rect rect(void) {
    return (s2d_rect){real(-20, 20), real(-20, 20), real(10, 90), real(10, 90)};
}

s2d_affine transform(void) {
    return (s2d_affine){real(0.7F, 1.5F), optional(-0.5F, 0.5F), optional(-0.5F, 0.5F),
                        real(0.7F, 1.5F), real(-9, 9),           real(-9, 9)};
}

const char *name(void) {
    return slips() ? ONE_OF(const char *, NULL, "", "/", "../..", "a\\", "%s%n", "\xFF\xC0", "a.b.c")
                   : ONE_OF(const char *, "run", "run#1", "panel", "0", "old", "ground", "start", "speed");
}

const char *text(void) {
    return slips() ? ONE_OF(const char *, NULL, "", "\xE2\x80", "\xED\xA0\x80\xFF", "\n\n", "\xCC\x81\xE2\x80\x8D")
                   : ONE_OF(const char *, "AV", "A few words\nto wrap", "אב (12) c", "سلام x", "e\xCC\x81\t中 ");
}

const char *path(const char *usual) {
    world.got_file = true;
    if (!slips())
        return usual;
    return flag() ? world.files.files[below(world.files.count)].path : ONE_OF(const char *, NULL, "", "absent", "a/..");
}

const void *pixels(void) {
    static uint8_t noise[4 * LONGEST_SIDE * LONGEST_SIDE + 64];
    for (size_t i = noise[1] ? sizeof noise : 0; i < sizeof noise; i++)
        noise[i] = (uint8_t)(i * 2654435761U >> 11 | 1);
    return slips() ? NULL : noise + below(64);
}

/* Around a centre, so that they mostly make a simple polygon. */
point_list points(void) {
    point_list list;
    for (int i = 0; i < MOST_ITEMS; i++)
        list.items[i] = (s2d_vec2){cosf((float)i) * real(9, 30), sinf((float)i) * real(9, 30)};
    return list;
}

number_list numbers(void) {
    number_list list;
    for (int i = 0; i < MOST_ITEMS; i++)
        list.items[i] = real(0, 1);
    return list;
}

vertex_list vertices(void) {
    vertex_list list;
    for (int i = 0; i < MOST_ITEMS; i++)
        list.items[i] = (s2d_vertex){{real(0, 30), real(0, 30)}, {real(0, 1), real(0, 1)}, color()};
    return list;
}

size_t item_count(void) {
    return flag() ? 3 * (1 + below(2)) : below(MOST_ITEMS + 1);
}
