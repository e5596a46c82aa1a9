if(EMSCRIPTEN)
    target_sources(scene2d_objects PRIVATE download.c webgl.c)
endif()
