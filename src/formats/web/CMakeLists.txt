# Decoders would be half of a small page. So scene2d_add_page() has the linker put these in the place of those that none
# of its files needs.
if(EMSCRIPTEN)
    target_sources(scene2d_objects PRIVATE left_out.c png_only.c)
endif()
