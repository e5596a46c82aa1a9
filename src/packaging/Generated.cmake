# Source that is made at build time: the GL loader, and the shaders as strings.

set(generated "${CMAKE_CURRENT_BINARY_DIR}/generated")

function(scene2d_generate_glad folder)
    add_custom_command(
        OUTPUT "${folder}/src/gl.c" "${folder}/include/glad/gl.h"
        COMMAND ${SCENE2D_GLAD} --quiet --reproducible --api gl:core=3.3,gles2=3.0 --merge --extensions GL_KHR_debug
            --out-path "${folder}" c --mx
        COMMENT "Generating the GL loader"
        VERBATIM)
endfunction()

scene2d_generate_glad("${generated}")
target_sources(scene2d_objects PRIVATE "${generated}/src/gl.c" "${generated}/include/glad/gl.h")
target_include_directories(scene2d_objects SYSTEM PRIVATE "${generated}/include")
set_source_files_properties("${generated}/src/gl.c" PROPERTIES COMPILE_OPTIONS -w)

# GLAD's only global names would clash with the game's own GLAD in a static link.
foreach(name GLContext GLContextUserPtr GLES2Context GLES2ContextUserPtr)
    target_compile_definitions(scene2d_objects PRIVATE gladLoad${name}=s2d_gladLoad${name})
endforeach()

if(EMSCRIPTEN)
    file(GLOB gl_callers CONFIGURE_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/render/*.[ch]")
    set(lister "${CMAKE_CURRENT_LIST_DIR}/web/ListGlFunctions.cmake")
    add_custom_command(
        OUTPUT "${generated}/gl_functions.stamp"
        BYPRODUCTS "${generated}/include/s2d_gl_functions.h"
        COMMAND "${CMAKE_COMMAND}" "-DSOURCES=${gl_callers}" "-DOUTPUT=${generated}/include/s2d_gl_functions.h" -P "${lister}"
        COMMAND "${CMAKE_COMMAND}" -E touch "${generated}/gl_functions.stamp"
        DEPENDS ${gl_callers} "${lister}"
        COMMENT "Listing the GL functions that are called"
        VERBATIM)
    target_sources(scene2d_objects PRIVATE "${generated}/gl_functions.stamp")
endif()

file(GLOB shaders CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/shaders/*")
add_custom_command(
    OUTPUT "${generated}/include/s2d_shaders.h"
    COMMAND "${CMAKE_COMMAND}" "-DFOLDER=${PROJECT_SOURCE_DIR}/shaders" "-DOUTPUT=${generated}/include/s2d_shaders.h"
        -P "${CMAKE_CURRENT_LIST_DIR}/EmbedShaders.cmake"
    DEPENDS ${shaders} "${CMAKE_CURRENT_LIST_DIR}/EmbedShaders.cmake"
    COMMENT "Embedding the shaders"
    VERBATIM)
target_sources(scene2d_objects PRIVATE "${generated}/include/s2d_shaders.h")

file(GLOB public_headers CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/include/scene2d/*.h")
set(inlined src/scene/transform.c src/scene/style.c src/nodes/sprite/sprite.c)
list(TRANSFORM inlined PREPEND "${PROJECT_SOURCE_DIR}/" OUTPUT_VARIABLE inlined_paths)
list(TRANSFORM public_headers REPLACE "^.*/([^/]*)\\.h$" "${generated}/include/\\1_entries.c" OUTPUT_VARIABLE entries)
add_custom_command(
    OUTPUT "${generated}/entries.stamp"
    BYPRODUCTS "${generated}/include/s2d_impl_names.h" ${entries}
    COMMAND "${CMAKE_COMMAND}" "-DROOT=${PROJECT_SOURCE_DIR}" "-DINLINED=${inlined}" "-DOUTPUT=${generated}/include"
        -DHAS_WINDOW=${SCENE2D_SDL_VERSION} -P "${CMAKE_CURRENT_LIST_DIR}/WriteEntries.cmake"
    COMMAND "${CMAKE_COMMAND}" -E touch "${generated}/entries.stamp"
    DEPENDS ${public_headers} ${inlined_paths} "${CMAKE_CURRENT_LIST_DIR}/WriteEntries.cmake"
    COMMENT "Writing the public functions' entries"
    VERBATIM)
target_sources(scene2d_objects PRIVATE "${generated}/entries.stamp" ${entries})
target_compile_options(scene2d_objects PRIVATE "$<IF:$<BOOL:${MSVC}>,/FI,-include>${generated}/include/s2d_impl_names.h")
