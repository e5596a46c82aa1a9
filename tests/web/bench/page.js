// One contestant plays one workload in this page. main.js calls these.
'use strict';

const openScene2d = bulk => () => Module._open_player(bulk) ? Module._play_frame : null;
const CONTESTANTS = {
  'scene2d': openScene2d(false),
  'scene2d bulk': openScene2d(true),
  'Pixi sprites': pixiSprites,
  'Pixi particles': pixiParticles,
  'Phaser images': phaserImages,
  'Phaser blitter': phaserBlitter,
  'Phaser GPU layer': phaserGpuLayer,
};
let playFrame, gl, drawing = true;

// With `drawing` off, every call still reaches the browser's GPU process but those that would fill pixels. scene2d
// uploads scattered records as points, so those are always drawn.
function interceptDraws(object) {
  for (const name of Object.keys(object).filter(key => /^(clear$|draw(Arrays|Elements))/.test(key))) {
    const draw = object[name];
    object[name] = function(a, b, c, d, e) {
      if (drawing || (a == WebGL2RenderingContext.POINTS && name == 'drawArrays'))
        draw.call(this, a, b, c, d, e);
    };
  }
}

async function openContestant([workload, contestant]) {
  await wasmIsReady;
  [WebGLRenderingContext.prototype, WebGL2RenderingContext.prototype].forEach(interceptDraws);
  // Phaser takes instancing from this extension, whose type has no global name.
  if (contestant.startsWith('Phaser'))
    interceptDraws(Object.getPrototypeOf(document.createElement('canvas').getContext('webgl').getExtension('ANGLE_instanced_arrays')));
  const count = Module.ccall('start_game', 'number', ['string'], [workload]);
  playFrame = await CONTESTANTS[contestant](new Game(workload, count));
  gl = playFrame && (Module.canvas.getContext('webgl2') ?? Module.canvas.getContext('webgl'));
  return !!playFrame;
}

function readPixels(width, height) {
  const pixels = new Uint8Array(4 * width * height);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  return pixels;
}

// Returns the wall time of a frame, in milliseconds, up to when the GPU process has finished.
function playFrames([count, draws]) {
  drawing = draws;
  const start = performance.now();
  for (let i = 0; i < count; i++) {
    playFrame();
    gl.flush();
  }
  readPixels(1, 1);
  return (performance.now() - start) / count;
}

function takePicture() {
  playFrames([2, false]);
  playFrames([1, true]);
  return readPixels(WIDTH, HEIGHT).toBase64();
}
