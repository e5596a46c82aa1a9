if(EMSCRIPTEN)
    target_sources(scene2d_objects PRIVATE webgl.c)
endif()
