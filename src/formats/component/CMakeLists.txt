# The readers that call expat, jansson, zlib, zstd, libtiff and libwebp. Without them, ../component.c stands in.
if(SCENE2D_HAS_FORMATS)
    target_sources(scene2d_objects PRIVATE decompress.c json.c tiff.c webp.c xml.c)
endif()
