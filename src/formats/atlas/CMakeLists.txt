# These build with or without the formats component: documents say for themselves when it is absent.
file(GLOB sources CONFIGURE_DEPENDS *.c)
target_sources(scene2d_objects PRIVATE ${sources})
