foreach(name picking visibility dump)
    scene2d_add_test(${name})
endforeach()

foreach(name picking_pixels overlay idle picture_matching)
    scene2d_add_test(${name} GL)
endforeach()
scene2d_add_test(pick_modes)
scene2d_add_test(inspector GL INTERNAL)
