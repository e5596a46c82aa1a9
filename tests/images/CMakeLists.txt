scene2d_add_test(named_files INTERNAL)

scene2d_add_test(image_decoding SOURCES samples.c)
scene2d_add_test(orientation SOURCES samples.c)
foreach(test IN ITEMS test-image_decoding test-orientation)
    target_include_directories(${test} SYSTEM PRIVATE "${SCENE2D_STB_INCLUDE_DIR}")
    target_compile_definitions(${test} PRIVATE $<$<BOOL:${SCENE2D_HAS_FORMATS}>:TEST_HAS_FORMATS>)
endforeach()
# stb's JPEG writer, which only makes the samples, shifts into an int's sign bit.
set_source_files_properties(samples.c PROPERTIES COMPILE_OPTIONS $<$<NOT:$<BOOL:${MSVC}>>:-fno-sanitize=shift-base>)

if(SCENE2D_HAS_FORMATS)
    scene2d_add_test(tiff INTERNAL)
    scene2d_add_test(webp)
endif()

# It replaces one of SDL's functions, which ELF allows.
if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
    scene2d_add_test(app_resources)
    target_compile_definitions(test-app_resources PRIVATE $<$<BOOL:${SCENE2D_HAS_FORMATS}>:TEST_HAS_FORMATS>)
endif()
