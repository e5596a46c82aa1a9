# The small shaper, for a build without the unicode component.
if(NOT SCENE2D_HAS_UNICODE)
    target_sources(scene2d_objects PRIVATE analysis.c stb_font.c)
endif()
