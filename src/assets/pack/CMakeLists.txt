# Packing writes JSON, so it is part of the formats component. Without that, formats/component.c stands in.
if(SCENE2D_HAS_FORMATS)
    file(GLOB sources CONFIGURE_DEPENDS *.c)
    target_sources(scene2d_objects PRIVATE ${sources})
endif()
