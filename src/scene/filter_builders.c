/* The functions that fill in an s2d_filter_desc. Nothing is checked until it is set. */
#include <scene2d/filter.h>

#include <string.h>

s2d_filter_desc s2d_filter_blur(float radius) {
    return (s2d_filter_desc){.type = S2D_FILTER_TYPE_BLUR, .amount = 1, .radius = radius};
}

s2d_filter_desc s2d_filter_bloom(float radius, float threshold, float amount) {
    return (s2d_filter_desc){.type = S2D_FILTER_TYPE_BLOOM, .amount = amount, .radius = radius, .threshold = threshold};
}

s2d_filter_desc s2d_filter_color_matrix(const float matrix[20]) {
    s2d_filter_desc filter = {
        .type = S2D_FILTER_TYPE_COLOR_MATRIX, .amount = 1, .matrix = {[0] = 1, [6] = 1, [12] = 1, [18] = 1}};
    if (matrix) {
        memcpy(filter.matrix, matrix, sizeof filter.matrix);
    }
    return filter;
}

s2d_filter_desc s2d_filter_color_grade(float brightness, float contrast, float saturation) {
    static const float luminance[3] = {0.213F, 0.715F, 0.072F};
    s2d_filter_desc filter = s2d_filter_color_matrix(NULL);
    for (size_t row = 0; row < 3; row++) {
        for (size_t column = 0; column < 3; column++) {
            filter.matrix[row * 5 + column] =
                brightness * contrast * (luminance[column] * (1 - saturation) + (row == column ? saturation : 0));
        }
        filter.matrix[row * 5 + 4] = (1 - contrast) / 2;
    }
    return filter;
}

s2d_filter_desc s2d_filter_color_table(s2d_texture *table) {
    return (s2d_filter_desc){.type = S2D_FILTER_TYPE_COLOR_TABLE, .amount = 1, .table = table};
}

s2d_filter_desc s2d_filter_vignette(float amount) {
    return (s2d_filter_desc){
        .type = S2D_FILTER_TYPE_VIGNETTE, .amount = amount, .threshold = 0.4F, .color = {0, 0, 0, 255}};
}

s2d_filter_desc s2d_filter_drop_shadow(float x, float y, float radius, s2d_color color) {
    return (s2d_filter_desc){
        .type = S2D_FILTER_TYPE_DROP_SHADOW, .amount = 1, .radius = radius, .offset = {x, y}, .color = color};
}

s2d_filter_desc s2d_filter_glow(float radius, float amount, s2d_color color) {
    return (s2d_filter_desc){.type = S2D_FILTER_TYPE_GLOW, .amount = amount, .radius = radius, .color = color};
}

s2d_filter_desc s2d_filter_pixelate(float size) {
    return (s2d_filter_desc){.type = S2D_FILTER_TYPE_PIXELATE, .amount = 1, .radius = size};
}

s2d_filter_desc s2d_filter_material(s2d_material *material, float padding) {
    return (s2d_filter_desc){.type = S2D_FILTER_TYPE_MATERIAL, .amount = 1, .radius = padding, .material = material};
}
