// Usage: node test_pages.js FOLDER
// Plays the pages that CMakeLists.txt builds there, with the browser's own key, touch and gamepad events.
'use strict';
const assert = require('node:assert/strict');
const fs = require('node:fs');
const path = require('node:path');
const zlib = require('node:zlib');
const {after, afterEach, before, test} = require('node:test');
const {countColors, launch, serve} = require('./browser');

const folder = process.argv[2];
const HAS_UNICODE = process.env.HAS_UNICODE == '1';
const SMALL = {width: 384, height: 216};
let browser, site, page, errors, requests;

before(async () => [browser, site] = await Promise.all([launch(), serve(address => path.join(folder, address))]));
afterEach(() => page?.context().close());
after(() => browser.close());

async function open(name, options = {}, prepare = () => {}) {
  page = await browser.newPage({viewport: SMALL, ...options});
  page.setDefaultTimeout(120000);
  errors = [];
  requests = [];
  page.on('pageerror', error => errors.push(error.message));
  page.on('console', message => {
    // The game has a sign in Arabic, and the built-in font has no Thai.
    const expected = (name.startsWith('cases') || !HAS_UNICODE) && /warning: .*(no glyph|unicode component)/.test(message.text());
    if ((message.type() == 'error' && !expected) || /INVALID/.test(message.text()))
      errors.push(message.text());
  });
  page.on('request', request => requests.push(request.url()));
  await prepare();
  await page.goto(`${site}/page-${name}`);
}

const until = (condition, argument) => page.waitForFunction(condition, argument);
const game = () => page.evaluate(() => game);
const inPhase = phase => until(phase => window.game?.phase == phase, phase);
const passFrames = count => page.evaluate(async count => {
  while (count--)
    await new Promise(requestAnimationFrame);
}, count);
const message = async () => (await until(() => document.getElementById('message').innerText)).jsonValue();
const loaded = () => page.locator('#cover').waitFor({state: 'hidden'}).then(() => passFrames(3));

function setHidden(hidden) {
  return page.evaluate(value => {
    Object.defineProperty(document, 'hidden', {value, configurable: true});
    document.dispatchEvent(new Event('visibilitychange'));
  }, hidden);
}

// A screenshot shows the canvas only until the context is lost, and then again once it is restored and drawn into.
async function loseAndRestoreContext() {
  const drawn = await countColors(page);
  assert.ok(drawn > 5, `${drawn} colours`);
  await page.evaluate(() => (window.loser = Module.canvas.getContext('webgl2').getExtension('WEBGL_lose_context')).loseContext());
  await passFrames(5);
  await page.evaluate(() => new Promise(restored => {
    Module.canvas.addEventListener('webglcontextrestored', restored, {once: true});
    loser.restoreContext();
  }));
  await passFrames(3);
  const again = await countColors(page);
  assert.ok(again > drawn / 2, `${again} colours, of ${drawn}`);
}

test('the keyboard and a gamepad play the game, which outlasts a hidden tab and a lost context', async () => {
  await open('game.html');
  await inPhase('title');
  assert.equal(await page.title(), 'Fox Hill');
  const start = await game();
  await page.keyboard.down('ArrowRight');
  await until(x => game.x > x + 20, start.x);
  await page.keyboard.up('ArrowRight');
  await page.keyboard.down('Space');
  await until(y => game.y > y + 12, start.y);
  await page.keyboard.up('Space');

  await setHidden(true);
  const {frames} = await game();
  await passFrames(20);
  assert.equal((await game()).frames, frames);
  await page.evaluate(() => void (window.onGameFrame = frame => window.firstBack ??= frame));
  await setHidden(false);
  await inPhase('paused');
  assert.equal(await page.evaluate(() => firstBack.seconds), 0);

  await loseAndRestoreContext();
  await page.evaluate(() => {
    const buttons = Array.from({length: 17}, () => ({pressed: false, value: 0}));
    window.pad = {id: 'A pad', index: 0, connected: true, mapping: 'standard', timestamp: 1, axes: [0, 0, 0, 0], buttons};
    navigator.getGamepads = () => [Object.assign(pad, {timestamp: performance.now()})];
    dispatchEvent(Object.assign(new Event('gamepadconnected'), {gamepad: pad}));
  });
  await passFrames(3);
  await page.evaluate(() => pad.buttons[9] = {pressed: true, value: 1});
  await inPhase('playing');
  await page.evaluate(() => pad.axes[0] = -1);
  await until(x => game.x < x - 10, (await game()).x);

  await page.keyboard.press('F11');
  await until(() => document.fullscreenElement);
  await page.keyboard.press('F11');
  await until(() => !document.fullscreenElement);
  await page.keyboard.press('Escape');
  assert.equal(await message(), 'The game has ended.');
  assert.deepEqual(errors, []);
});

test('two thumbs play it, on a canvas that follows the screen and its pixel ratio', async () => {
  await open('game.html', {hasTouch: true, deviceScaleFactor: 1.5});
  await inPhase('title');
  const start = await game();
  assert.deepEqual([start.width, start.height, start.ratio, start.touch], [576, 324, 1.5, false]);
  const devtools = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => devtools.send('Input.dispatchTouchEvent', {type, touchPoints});
  const left = {x: 20, y: 190, id: 1}, right = {x: 80, y: 190, id: 1}, jump = {x: 350, y: 190, id: 2};
  await touch('touchStart', left);
  await touch('touchMove', right);
  await until(x => game.touch && game.x > x + 20, start.x);
  await touch('touchMove', left);
  await touch('touchStart', left, jump);
  await until(([x, y]) => (window.jumped ||= game.y > y + 12) && game.x < x, [start.x + 15, start.y]);
  await touch('touchEnd');
  await page.touchscreen.tap(366, 34);
  await inPhase('paused');

  await devtools.send('Emulation.setDeviceMetricsOverride', {width: 200, height: 300, deviceScaleFactor: 2, mobile: false});
  await until(() => game.width == 400 && game.height == 600 && game.ratio == 2 && Module.canvas.height == 600);
  await page.evaluate(() => Module.canvas.style.height = '100px');
  await until(() => game.height == 200 && Module.canvas.height == 200);
  assert.deepEqual(errors, []);
});

test('a sprite program is under 200 kB gzipped, with no SDL and no Unicode data, and outlasts a lost context', async t => {
  const files = ['html', 'js', 'wasm'].map(kind => fs.readFileSync(path.join(folder, `page-sprites.${kind}`)));
  const [html, js, wasm] = files.map(file => zlib.gzipSync(file).length);
  t.diagnostic(`Gzipped, it has ${wasm} bytes of wasm, ${js} of JavaScript and ${html} of HTML.`);
  assert.ok(html + js + wasm < 200000, `${html + js + wasm} bytes`);
  assert.ok(!files[2].includes('icudt') && !files[2].includes('SDL_VIDEO'));
  await open('sprites.html');
  await loaded();
  await loseAndRestoreContext();
  assert.deepEqual(errors, []);
});

test('an idle window is drawn again in a restored context', async () => {
  await open('cases.html');
  await loaded();
  await loseAndRestoreContext();
  assert.deepEqual(errors, []);
});

test('a dictionary is fetched only once its script is shown', {skip: !HAS_UNICODE}, async () => {
  await open('cases.html');
  await loaded();
  const fetched = () => requests.filter(url => url.endsWith('.dict')).map(url => path.basename(url));
  assert.deepEqual(fetched(), []);
  await page.keyboard.press('t');
  await passFrames(3);
  assert.deepEqual([fetched(), errors], [['thaidict.dict'], []]);
});

test('the bar shows how much has come, and a missing file is named', async () => {
  let refuse;
  await open('game.html', {}, () => page.route('**/*.data?*', route => refuse = () => route.fulfill({status: 404})));
  await until(size => document.getElementById('progress').value == size, fs.statSync(path.join(folder, 'page-game.wasm')).size);
  assert.ok(await page.locator('progress').isVisible() && await page.evaluate(() => progress.position < 1));
  await refuse();
  assert.match(await message(), /could not be loaded. page-game.data: HTTP status 404/);
});

test('a browser with no WebGL 2 is told so, and fetches nothing', async () => {
  await open('game.html', {}, () => page.addInitScript(() => HTMLCanvasElement.prototype.getContext = () => null));
  assert.match(await message(), /needs WebGL 2/);
  assert.equal(requests.length, 1);
});

test('what a page cannot do is refused with its cause', async () => {
  await open('cases.html?arg=two-windows');
  assert.match(await message(), /only one window/);
  await page.goto(`${site}/page-cases.html?arg=own-loop`);
  assert.match(await message(), /use s2d_window_run/);
});
