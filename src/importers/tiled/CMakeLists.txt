file(GLOB sources CONFIGURE_DEPENDS *.c)
target_sources(scene2d_objects PRIVATE ${sources})
