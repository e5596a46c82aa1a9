/* Pieces of LDtk projects on "sheet.tga", with ' for ". */
#ifndef TESTS_EDITORS_PROJECT_H
#define TESTS_EDITORS_PROJECT_H

#define TILESET "{'uid':1,'identifier':'Sheet','relPath':'sheet.tga','pxWid':32,'pxHei':32,'tileGridSize':16"
#define DEFS(layer, entity, tileset)                                                                                   \
    "'defs':{'layers':[{'uid':2" layer "},{'uid':3}],'entities':[{'uid':4" entity "}],'tilesets':[" TILESET tileset    \
    "}]}"
#define PROJECT(levels) "{" DEFS("", "", "") ",'levels':[" levels "]}"
/* Of 32 x 32 pixels. */
#define LEVEL(name, more, layers)                                                                                      \
    "{'identifier':'" name "','iid':'i" name "','pxWid':32,'pxHei':32," more "'layerInstances':[" layers "]}"
#define LAYER(type, more)                                                                                              \
    "{'__identifier':'" type "','__type':'" type "','layerDefUid':2,'__cWid':2,'__cHei':2,'__gridSize':16," more "}"
#define TILES(more, tiles) LAYER("Tiles", "'__tilesetDefUid':1," more "'gridTiles':[" tiles "]")
#define TILE(px, src, more) "{'px':[" px "],'src':[" src "]" more "}"
#define ENTITIES(entities)                                                                                             \
    "{'__identifier':'Things','__type':'Entities','layerDefUid':3,'__cWid':2,'__cHei':2,'__gridSize':16,'__"           \
    "pxTotalOffsetX':1,'entityInstances':[" entities "]}"
#define ENTITY(iid, px, more)                                                                                          \
    "{'__identifier':'Door','iid':'" iid "','defUid':4,'width':16,'height':8,'px':[" px "]" more "}"
#define SHOWS_RED ",'__tile':{'tilesetUid':1,'x':0,'y':0,'w':16,'h':16}"
#define FIELD(name, type, value) "{'__identifier':'" name "','__type':'" type "','__value':" value "}"

#endif
