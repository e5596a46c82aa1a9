scene2d_add_test(interface SOURCES script.c pointers.c focus.c layouts.c controls.c text_fields.c scrolling.c)
scene2d_add_test(interface_pictures GL)
