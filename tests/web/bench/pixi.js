// PixiJS, as its guide to performance advises: one sheet, no antialiasing, no events, a render group for a world that
// pans, and a ParticleContainer with only what changes marked as dynamic. The game swaps frames and culls by itself,
// which costs less than AnimatedSprite and Culler do. Each function returns one that plays a frame.
'use strict';

async function openPixi(game) {
  const renderer = new PIXI.WebGLRenderer();
  await renderer.init({canvas: Module.canvas, width: WIDTH, height: HEIGHT, antialias: false, background: 0});
  const {source} = PIXI.Texture.from(game.picture);
  const textures = game.rects.map(rect => new PIXI.Texture({source, frame: new PIXI.Rectangle(...rect)}));
  const stage = new PIXI.Container({eventMode: 'none'});
  const world = stage.addChild(new PIXI.Container({isRenderGroup: !game.moves}));
  return {textures, world, render() {
    world.x = -game.scroll;
    renderer.render(stage);
  }};
}

async function pixiSprites(game) {
  const {textures, world, render} = await openPixi(game), {x, y, listed, flips, moves, animated, sorted} = game;
  const sprites = Array.from(x, (_, i) => world.addChild(new PIXI.Sprite({texture: textures[0], anchor: 0.5, x: x[i], y: y[i], visible: moves})));
  world.sortableChildren = sorted;
  return () => {
    game.step();
    if (!moves)
      game.cull((i, visible) => sprites[i].visible = visible);
    for (let n = 0; n < game.listedCount; n++) {
      const i = listed[n], sprite = sprites[i];
      if (moves)
        sprite.position.set(x[i], y[i]);
      if (animated)
        sprite.texture = textures[game.frameOf(i)];
      if (sorted) {
        sprite.zIndex = y[i];
        sprite.scale.x = flips[i] ? -1 : 1;
      }
    }
    render();
  };
}

// A particle is a place in the draw order, and takes on whichever sprite is there.
async function pixiParticles(game) {
  const {textures, world, render} = await openPixi(game), {x, y, listed, flips, moves, animated, sorted} = game;
  const container = world.addChild(new PIXI.ParticleContainer({dynamicProperties: {position: true, uvs: animated, vertex: sorted}}));
  const particles = container.particleChildren;
  return () => {
    game.step();
    game.list();
    if (particles.length < game.listedCount) {
      while (particles.length < game.listedCount)
        particles.push(new PIXI.Particle({texture: textures[0], anchorX: 0.5, anchorY: 0.5}));
      container.update();
    }
    for (let n = 0; n < game.listedCount; n++) {
      const i = listed[n], particle = particles[n];
      particle.x = x[i];
      particle.y = y[i];
      if (animated)
        particle.texture = textures[game.frameOf(i)];
      if (sorted)
        particle.scaleX = flips[i] ? -1 : 1;
    }
    for (let n = game.listedCount; !moves && n < particles.length; n++)
      particles[n].y = -SIDE;
    render();
  };
}
