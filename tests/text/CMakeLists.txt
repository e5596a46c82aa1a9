# Fonts and references from the system's packages. A test whose file is absent reports itself skipped.
set(font_folders dejavu lohit-devanagari tlwg wqy noto)
list(TRANSFORM font_folders PREPEND "truetype/" OUTPUT_VARIABLE truetype_folders)
set(definitions "")
foreach(entry DEJAVU=DejaVuSans.ttf DEVANAGARI=Lohit-Devanagari.ttf THAI=Loma.otf CHINESE=wqy-microhei.ttc
        EMOJI=NotoColorEmoji.ttf BIDI=BidiCharacterTest.txt BIDI_CLASSES=BidiTest.txt GRAPHEMES=GraphemeBreakTest.txt)
    string(REGEX MATCH "(.+)=(.+)" matched ${entry})
    find_file(SCENE2D_TEST_${CMAKE_MATCH_1} ${CMAKE_MATCH_2} PATHS /usr/share/fonts /usr/share/unicode
        PATH_SUFFIXES ${truetype_folders} ${font_folders} opentype/tlwg TTF auxiliary ucd ucd/auxiliary)
    mark_as_advanced(SCENE2D_TEST_${CMAKE_MATCH_1})
    list(APPEND definitions "${CMAKE_MATCH_1}_FILE=\"${SCENE2D_TEST_${CMAKE_MATCH_1}}\"")
endforeach()
find_program(SCENE2D_TEST_HB_SHAPE hb-shape)
mark_as_advanced(SCENE2D_TEST_HB_SHAPE)

add_library(scene2d_test_fonts STATIC fonts.c)
target_link_libraries(scene2d_test_fonts PUBLIC scene2d_test_support)
target_compile_definitions(scene2d_test_fonts PUBLIC ${definitions} HB_SHAPE_FILE="${SCENE2D_TEST_HB_SHAPE}"
    HAS_FORMATS=$<BOOL:${SCENE2D_HAS_FORMATS}>)

foreach(name bitmap_fonts truetype_fonts text_layout labels carets relayout)
    scene2d_add_test(${name} LIBRARIES scene2d_test_fonts)
endforeach()
scene2d_add_test(glyph_resolutions INTERNAL)
foreach(name label_drawing glyph_pictures rich_text font_pictures)
    scene2d_add_test(${name} GL LIBRARIES scene2d_test_fonts)
endforeach()
if(SCENE2D_HAS_UNICODE)
    scene2d_add_test(text_directions LIBRARIES scene2d_test_fonts)
endif()
if(SCENE2D_HAS_UNICODE AND UNIX)
    scene2d_add_test(text_conformance LIBRARIES scene2d_test_fonts)
endif()
