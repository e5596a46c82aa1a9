#include "hardening/game/files.h"

#include "images/samples.h"
#include "support/folder.h"
#include "support/textures.h"

#include <string.h>

#define GDX_ATLAS(side, more)                                                                                          \
    "sheet.png\nsize: " side "," side "\nrun\n  bounds: 0,0,8,8\n  index: 1\nrun\n  bounds: 8,0,8,8\n  index: 2\n"     \
    "panel\n  bounds: 0,0,16,16\n  split: 4,4,4,4\n" more
#define JSON_ATLAS(x)                                                                                                  \
    "{\"frames\":{\"run#1\":{\"frame\":{\"x\":" x ",\"y\":8,\"w\":8,\"h\":8},\"duration\":50},"                        \
    "\"run#2\":{\"frame\":{\"x\":8,\"y\":8,\"w\":8,\"h\":8},\"duration\":80}},\"meta\":{\"image\":\"sheet.png\","      \
    "\"frameTags\":[{\"name\":\"run\",\"from\":0,\"to\":1,\"direction\":\"pingpong\"}],"                               \
    "\"slices\":[{\"name\":\"panel\",\"keys\":[{\"frame\":0,\"bounds\":{\"x\":1,\"y\":1,\"w\":4,\"h\":4}}]}]}}"

static const char bitmap_font[] = "info size=8\ncommon lineHeight=10 base=8\npage id=0 file=\"glyphs.bmp\"\n"
                                  "char id=65 x=0 y=0 width=8 height=8 xadvance=9\n"
                                  "char id=86 x=8 y=8 width=8 height=8 xadvance=9\n"
                                  "kerning first=65 second=86 amount=-2\n";

static const char map[] =
    "<map width='4' height='2' tilewidth='8' tileheight='8'>"
    "<properties><property name='speed' type='float' value='2'/><property name='title' value='A'/></properties>"
    "<tileset firstgid='1' source='tiles.tsx'/>"
    "<imagelayer name='sky' repeatx='1' parallaxx='0.5'><image source='sky.jpg'/></imagelayer>"
    "<group name='level' opacity='0.9'><layer name='ground'>"
    "<data encoding='base64' compression='zlib'>eJxjZGBgYAJiZiBmYYAAEJ+RgaEBJAYAA7wAkQ==</data></layer></group>"
    "<objectgroup name='things'><object id='1' name='start' type='door' template='coin.tx' x='20' y='10'/>"
    "<object id='2' x='1' y='1'><polygon points='0,0 9,0 4,7'/></object>"
    "<object id='3' x='2' y='2' width='30' height='9'><text pixelsize='8'>Exit</text></object></objectgroup></map>";

static const char tileset[] =
    "<tileset name='tiles' tilewidth='8' tileheight='8'><image source='tiles.tga'/><tile id='1'>"
    "<objectgroup><object id='1' width='8' height='4'/></objectgroup>"
    "<animation><frame tileid='1' duration='90'/><frame tileid='2' duration='90'/></animation></tile></tileset>";

static const struct {
    const char *path, *text;
} texts[] = {
    {"blocks.fnt", bitmap_font},
    {"sans.ttf", bitmap_font},
    {"level.tmx", map},
    {"tiles.tsx", tileset},
    {"coin.tx",
     "<template><tileset firstgid='1' source='tiles.tsx'/><object gid='2' width='8' height='8'/></template>"},
    {"level.tmj", "{\"type\":\"map\",\"width\":2,\"height\":1,\"tilewidth\":8,\"tileheight\":8,\"infinite\":true,"
                  "\"orientation\":\"isometric\",\"tilesets\":[{\"firstgid\":1,\"source\":\"tiles.tsx\"}],"
                  "\"layers\":[{\"type\":\"tilelayer\",\"name\":\"ground\",\"chunks\":["
                  "{\"x\":-2,\"y\":0,\"width\":2,\"height\":1,\"data\":[1,3]}]}]}"},
    {"game.tiled-project", "{\"propertyTypes\":[{\"type\":\"class\",\"name\":\"door\","
                           "\"members\":[{\"name\":\"locked\",\"type\":\"bool\",\"value\":true}]}]}"},
    {"sheet.xml", "<TextureAtlas imagePath='sheet.png'><SubTexture name='panel' x='0' y='0' width='9' height='9'/>"
                  "</TextureAtlas>"},
    {"sparks.plist", "<plist><dict><key>maxParticles</key><real>10</real><key>particleLifespan</key><real>1</real>"
                     "<key>speed</key><real>30</real><key>startParticleSize</key><real>6</real>"
                     "<key>startColorRed</key><real>1</real><key>startColorAlpha</key><real>1</real>"
                     "<key>textureFileName</key><string>spark.gif</string></dict></plist>"},
    {"tint.glsl",
     "uniform float amount; uniform sampler2D other;\n"
     "vec4 s2d_effect(vec2 uv) { vec4 c = s2d_sample(uv); return mix(c, texture(other, uv) * c.a, amount * 0.5); }"},
};

static sample images[SAMPLE_FORMATS], larger_sheet;

static sample paint_larger_sheet(void) {
    enum { SIDE = 24, ROW = 1 + 4 * SIDE };
    uint8_t rows[SIDE * ROW] = {0};
    for (int i = 0; i < SIDE * SIDE; i++) {
        const s2d_color color = texel_pattern(i % SIDE, i / SIDE);
        memcpy(&rows[i / SIDE * ROW + 1 + i % SIDE * 4], &color, sizeof color);
    }
    sample file = sample_start_png(SIDE, SIDE, 8, 6);
    sample_finish_png(&file, rows, sizeof rows);
    return file;
}

static void add_image(memory_files *files, const char *path, sample_format format) {
    images[format] = sample_of(format);
    memory_files_add(files, path, images[format].bytes, images[format].size);
}

memory_files game_files(void) {
    static memory_files files;
    if (files.count > 0)
        return files;
    for (size_t i = 0; i < sizeof texts / sizeof texts[0]; i++)
        memory_files_add_text(&files, texts[i].path, texts[i].text);
    add_image(&files, "sheet.png", SAMPLE_PNG);
    add_image(&files, "sky.jpg", SAMPLE_JPEG);
    add_image(&files, "glyphs.bmp", SAMPLE_BMP);
    add_image(&files, "tiles.tga", SAMPLE_TGA_RUNS);
    add_image(&files, "spark.gif", SAMPLE_GIF);
    larger_sheet = paint_larger_sheet();
    edit_game_files(&files, FIRST_EDITION);
    if (folder_has(DEJAVU_FILE)) {
        size_t size = 0;
        const char *bytes = folder_read(DEJAVU_FILE, &size);
        memory_files_add(&files, "sans.ttf", bytes, size);
    }
    return files;
}

void edit_game_files(memory_files *files, edition to) {
    const bool first = to == FIRST_EDITION;
    const sample *sheet = first ? &images[SAMPLE_PNG] : &larger_sheet;
    memory_files_add(files, "sheet.png", sheet->bytes, to == BROKEN_EDITION ? sheet->size / 2 : sheet->size);
    memory_files_add_text(files, "sheet.atlas",
                          first ? GDX_ATLAS("16", "old\n  bounds: 2,2,9,9\n")
                                : GDX_ATLAS("24", "new\n  bounds: 12,12,9,9\n"));
    memory_files_add_text(files, "sheet.json", first ? JSON_ATLAS("0") : JSON_ATLAS("16"));
}
