scene2d_add_test(emitter_births SOURCES flock.c)
scene2d_add_test(emitter_motion SOURCES flock.c)
scene2d_add_test(emitter_nodes SOURCES flock.c)
scene2d_add_test(emitter_drawing GL SOURCES flock.c)
