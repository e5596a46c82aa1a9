# The only files that call expat, jansson, zlib and zstd. Without them, ../component.c stands in.
if(SCENE2D_HAS_FORMATS)
    target_sources(scene2d_objects PRIVATE decompress.c json.c xml.c)
endif()
