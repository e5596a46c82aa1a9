/* Which textures share a page. */
#include "assets/store.h"
#include "assets/texture.h"
#include "support/stage.h"

static bool shares_a_page(stage *s, int width, int height, s2d_texture_desc desc) {
    s2d_texture *texture = texture_painted(s->assets, width, height, texel_pattern, &desc);
    bool shared = texture->placement.page == s->white->placement.page;
    assert_int_equal(s2d_assets_get_stats(s->assets).pages, shared ? 1 : 2);
    s2d_texture_release(texture);
    assert_int_equal(s2d_assets_get_stats(s->assets).pages, 1);
    return shared;
}

static void small_textures_of_either_filter_share_and_others_stand_alone(void **state) {
    stage *s = *state;
    assert_true(shares_a_page(s, 512, 512, (s2d_texture_desc){0}));
    assert_true(shares_a_page(s, 1022, 3, (s2d_texture_desc){.premultiplied = true}));
    assert_false(shares_a_page(s, 513, 512, (s2d_texture_desc){0}));
    assert_false(shares_a_page(s, 3, 1023, (s2d_texture_desc){0}));
    assert_false(shares_a_page(s, 3, 3, (s2d_texture_desc){.standalone = true}));
    assert_false(shares_a_page(s, 3, 3, (s2d_texture_desc){.mipmaps = true}));
    assert_true(shares_a_page(s, 3, 3, (s2d_texture_desc){.filter = S2D_FILTER_NEAREST}));
}

static void a_full_page_opens_another_and_freed_room_is_used_again(void **state) {
    enum { ON_A_PAGE = 8 * 8 };
    stage *s = *state;
    s2d_texture_release(s->white);
    s2d_texture *textures[ON_A_PAGE + 1];
    for (int i = 0; i <= ON_A_PAGE; i++) {
        textures[i] = texture_solid(s->assets, 254, 254, RED);
        assert_int_equal(s2d_assets_get_stats(s->assets).pages, 1 + i / ON_A_PAGE);
    }
    s2d_texture_release(textures[ON_A_PAGE]);
    const s2d_placement freed = textures[20]->placement;
    s2d_texture_release(textures[20]);
    const s2d_placement taken = texture_solid(s->assets, 254, 254, RED)->placement;
    assert_true(taken.page == freed.page && taken.x == freed.x && taken.y == freed.y);
    assert_int_equal(s2d_assets_get_stats(s->assets).pages, 1);
}

static s2d_texture *add_glyph(const stage *s) {
    const s2d_image image = {254, 254, s2d_allocate(&s->assets->hooks.allocator, (size_t)254 * 254, 4)};
    return s2d_texture_adopt_glyph(s->assets, image, S2D_FILTER_DEFAULT, "a glyph");
}

static void a_page_grows_only_for_glyphs_and_shrinks_after_them(void **state) {
    stage *s = *state;
    const s2d_page *page = s->white->placement.page;
    s2d_texture *glyphs[150];
    for (int i = 0; i < 150; i++) {
        glyphs[i] = add_glyph(s);
        assert_ptr_equal(glyphs[i]->placement.page, page);
    }
    assert_int_equal(page->height, 3 * S2D_SHARED_PAGE_SIDE);
    assert_ptr_not_equal(texture_solid(s->assets, 254, 254, RED)->placement.page, page);
    for (int i = 20; i < 150; i++)
        s2d_texture_release(glyphs[i]);
    s2d_shrink_pages(s->assets);
    assert_int_equal(page->height, 3 * S2D_SHARED_PAGE_SIDE);
    for (int draws = 0; draws < 100; draws++)
        s2d_shrink_pages(s->assets);
    assert_int_equal(page->height, S2D_SHARED_PAGE_SIDE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(small_textures_of_either_filter_share_and_others_stand_alone),
        stage_test(a_full_page_opens_another_and_freed_room_is_used_again),
        stage_test(a_page_grows_only_for_glyphs_and_shrinks_after_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
