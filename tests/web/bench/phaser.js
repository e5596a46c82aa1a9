// Phaser, as its reference advises: Images, which are Sprites with no update of their own, a Blitter, and a
// SpriteGPULayer that animates on the GPU. Each function returns one that plays a frame.
'use strict';

async function openPhaser(game) {
  const scene = await new Promise(created => new Phaser.Game({
    type: Phaser.WEBGL, canvas: Module.canvas, width: WIDTH, height: HEIGHT, banner: false, audio: {noAudio: true},
    input: {keyboard: false, mouse: false, touch: false}, render: {antialiasGL: false}, scene: {create() { created(this); }},
  }));
  await new Promise(requestAnimationFrame);
  scene.game.loop.stop();
  const texture = scene.textures.addCanvas('sheet', game.picture);
  const frames = game.rects.map((rect, i) => texture.add(`frame${i}`, 0, ...rect));
  return {scene, texture, frames, render() {
    scene.cameras.main.scrollX = game.scroll;
    scene.game.step(game.tick * 1000 / 60, 1000 / 60);
  }};
}

async function phaserImages(game) {
  const {scene, frames, render} = await openPhaser(game), {x, y, listed, flips, moves, animated, sorted} = game;
  const images = Array.from(x, (_, i) => new Phaser.GameObjects.Image(scene, x[i], y[i], 'sheet', 'frame0').setVisible(moves));
  // add() would search the whole list for each.
  for (const image of images) {
    scene.children.list.push(image);
    image.displayList = scene.children;
  }
  return () => {
    game.step();
    if (!moves)
      game.cull((i, visible) => images[i].visible = visible);
    for (let n = 0; n < game.listedCount; n++) {
      const i = listed[n], image = images[i];
      if (moves) {
        image.x = x[i];
        image.y = y[i];
      }
      if (animated && image.frame != frames[game.frameOf(i)])
        image.setFrame(frames[game.frameOf(i)], false, false);
      if (sorted) {
        image.depth = y[i];
        image.flipX = flips[i] == 1;
      }
    }
    render();
  };
}

// A bob is a place in the draw order, and takes on whichever sprite is there.
async function phaserBlitter(game) {
  const {scene, frames, render} = await openPhaser(game), {x, y, listed, flips, moves, side} = game;
  const blitter = scene.add.blitter(-side / 2, -side / 2, 'sheet'), bobs = blitter.children.list;
  return () => {
    game.step();
    game.list();
    while (bobs.length < game.listedCount) {
      bobs.push(new Phaser.GameObjects.Bob(blitter, 0, 0, frames[0], true));
      blitter.dirty = true;
    }
    for (let n = 0; n < game.listedCount; n++) {
      const i = listed[n], bob = bobs[n];
      bob.x = x[i];
      bob.y = y[i];
      bob.frame = frames[game.frameOf(i)];
      bob.flipX = flips[i] == 1;
    }
    for (let n = game.listedCount; !moves && n < bobs.length; n++)
      bobs[n].y = -SIDE;
    render();
  };
}

// Its members cannot be reordered, so it sits the horde out. The game's positions are patched in.
async function phaserGpuLayer(game) {
  if (game.sorted)
    return null;
  const {scene, texture, frames, render} = await openPhaser(game), {x, y, count} = game;
  const layer = scene.add.spriteGPULayer(texture, count), duration = LOOP_TICKS * 1000 / 60;
  if (game.animated)
    layer.setAnimations([{name: 'loop', duration, frames: frames.slice(0, FRAMES).map(frame => frame.name)}]);
  for (let i = 0; i < count; i++) {
    const animation = game.animated && {base: 'loop', delay: duration - (game.firstTicks[i] + 0.5) * 1000 / 60};
    layer.addMember({x: x[i], y: y[i], frame: 'frame0', animation});
  }
  const patch = new Float32Array(5), words = new Uint32Array(patch.buffer); // x and its tween, and then y
  return () => {
    game.step();
    for (let i = 0; game.moves && i < count; i++) {
      patch[0] = x[i];
      patch[4] = y[i];
      layer.patchMember(i, words);
    }
    render();
  };
}
