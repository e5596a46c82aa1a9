// Usage: node main.js BUILD [WORKLOAD...]
// Each contestant has a page of its own. They take turns, and each keeps its best.
'use strict';
const path = require('node:path');
const {launch, serve} = require('../browser');

const [build, ...chosen] = process.argv.slice(2);
const WORKLOADS = ['swarm', 'flipbook', 'horde', 'living-10k', 'living-200k'];
const ORDINARY = ['Pixi sprites', 'Phaser images'], SPECIAL = ['Pixi particles', 'Phaser blitter', 'Phaser GPU layer'];
const ROUNDS = Number(process.env.SCENE2D_BENCH_ROUNDS ?? 5), TURN_MILLISECONDS = 500, MOST_DIFFERING = 0.01;

function find(address) {
  const [, first, rest] = address.match(/^\/(build\/|npm\/|)(.*)/);
  return path.join({'build/': build, 'npm/': process.env.NODE_PATH, '': __dirname}[first], rest);
}

// The share of the pixels that differ by more than 6 in 255.
function compare(a, b) {
  let differing = 0;
  for (let i = 0; i < a.length; i += 4)
    differing += [0, 1, 2].some(channel => Math.abs(a[i + channel] - b[i + channel]) > 6);
  return differing / (a.length / 4);
}

async function open(browser, site, workload, name) {
  const page = await browser.newPage();
  page.setDefaultTimeout(0);
  page.on('pageerror', error => console.error(`${name}: ${error.stack}`));
  await page.goto(`${site}/page.html`);
  if (!await page.evaluate(what => openContestant(what), [workload, name]))
    return page.close();
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Performance.enable', {timeDomain: 'threadTicks'});
  const picture = Buffer.from(await page.evaluate(() => takePicture()), 'base64');
  return {name, page, devtools, picture, frames: 10, drawnFrames: 1, cpu: Infinity, wall: Infinity, drawn: Infinity};
}

async function threadMilliseconds({devtools}) {
  return 1000 * (await devtools.send('Performance.getMetrics')).metrics.find(({name}) => name == 'ThreadTime').value;
}

async function takeTurn(player) {
  const play = (count, draws) => player.page.evaluate(what => playFrames(what), [count, draws]);
  const before = await threadMilliseconds(player), wall = await play(player.frames, false);
  player.cpu = Math.min(player.cpu, (await threadMilliseconds(player) - before) / player.frames);
  player.wall = Math.min(player.wall, wall);
  player.frames = Math.max(10, Math.round(TURN_MILLISECONDS / wall));
  if (player.drawn == Infinity || player.drawn < 2 * TURN_MILLISECONDS)
    player.drawn = Math.min(player.drawn, await play(player.drawnFrames, true));
  player.drawnFrames = Math.ceil(TURN_MILLISECONDS / 2 / player.drawn);
}

function report(workload, players) {
  const best = (names, time) => Math.min(...players.filter(({name}) => names.includes(name)).map(player => player[time]));
  const format = number => number >= 100 ? number.toFixed(0) : number.toPrecision(number < 10 ? 2 : 3);
  for (const player of players) {
    const ratios = [ORDINARY, SPECIAL].map(peers => player.name.startsWith('scene2d')
      ? ['cpu', 'wall', 'drawn'].map(time => format(best(peers, time) / player[time])).join(' / ') : '');
    console.log(`| ${[workload, player.name, ...[player.cpu, player.wall, player.drawn].map(format), ...ratios].join(' | ')} |`);
  }
}

async function nameDriver(browser) {
  const page = await browser.newPage();
  const name = await page.evaluate(() => {
    const context = document.createElement('canvas').getContext('webgl2');
    return context?.getParameter(context.getExtension('WEBGL_debug_renderer_info').UNMASKED_RENDERER_WEBGL);
  });
  await page.close();
  if (!name)
    throw new Error('Chromium has no WebGL 2 with this driver.');
  return name;
}

async function main() {
  const [browser, site] = await Promise.all([launch(), serve(find)]);
  console.log(`Chromium ${browser.version()}, ${await nameDriver(browser)}\n`);
  console.log('| Workload | Library | CPU ms | wall ms | drawn ms | x ordinary | x special |');
  console.log('| --- | --- | ---: | ---: | ---: | ---: | ---: |');
  for (const workload of chosen.length ? chosen : WORKLOADS) {
    const players = [];
    for (const name of ['scene2d', 'scene2d bulk', ...ORDINARY, ...SPECIAL])
      players.push(...[await open(browser, site, workload, name)].filter(Boolean));
    for (const {name, picture} of players) {
      const share = compare(picture, players[0].picture);
      if (share > MOST_DIFFERING || !picture.some((value, i) => value && i % 4 < 3)) {
        console.error(`${workload}: ${name} draws another picture, in ${(100 * share).toFixed(1)}% of the pixels.`);
        process.exitCode = 1;
      }
    }
    for (let round = 0; round < ROUNDS; round++) {
      for (const player of players)
        await takeTurn(player);
    }
    report(workload, players);
    await Promise.all(players.map(({page}) => page.close()));
  }
  await browser.close();
}

const unknown = chosen.find(name => !WORKLOADS.includes(name));
if (unknown) {
  console.error(`There is no workload called "${unknown}". These are the workloads: ${WORKLOADS.join(' ')}`);
  process.exit(2);
}
main();
