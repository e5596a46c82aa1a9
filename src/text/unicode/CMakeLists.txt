# The only files that call HarfBuzz and ICU. Without them, ../plain stands in.
if(SCENE2D_HAS_UNICODE)
    target_sources(scene2d_objects PRIVATE analysis.c bidi.c bidi_sequence.c forms.c harfbuzz_font.c)
endif()
