// The workloads of tests/bench in JavaScript, for the peers: plain typed arrays, with y running down.
'use strict';
const WIDTH = 1280, HEIGHT = 720, MARGIN = 8;
const SIDE = 16, CELL = 18, FRAMES = 8, FRAME_TICKS = 5, LOOP_TICKS = FRAMES * FRAME_TICKS, HIT_TICKS = 100, FLASH_TICKS = 4;

class Game {
  constructor(name, count) {
    const floats = (address, length) => address ? new Float32Array(Module.HEAPU8.buffer, address, length).slice() : null;
    const positions = floats(Module._get_positions(), 2 * count), velocities = floats(Module._get_velocities(), 2 * count);
    const phases = floats(Module._get_phases(), count);
    const column = read => Float32Array.from({length: count}, (_, i) => read(i));
    this.count = count;
    this.moves = !!velocities;
    this.animated = !!phases;
    this.sorted = name == 'horde';
    this.side = this.animated ? SIDE : 8;
    this.x = column(i => positions[2 * i]);
    this.y = column(i => HEIGHT - positions[2 * i + 1]);
    this.speedX = column(i => velocities?.[2 * i] ?? 0);
    this.speedY = column(i => -(velocities?.[2 * i + 1] ?? 0));
    this.firstTicks = Uint8Array.from(phases ?? new Uint8Array(count), phase => phase * 60);
    this.flashes = new Uint8Array(count);
    this.flips = Uint8Array.from(this.speedX, speed => this.sorted && speed < 0);
    this.frameByFirstTick = new Uint8Array(LOOP_TICKS);
    this.tick = this.scroll = 0;
    // The sprites to draw, in order, after list().
    this.listed = Uint32Array.from({length: count}, (_, i) => i);
    this.listedCount = count;
    this.scratch = [new Uint32Array(count), new Uint32Array(count), new Uint32Array(2049)];

    const [width, height] = this.animated ? [FRAMES * CELL, 2 * CELL] : [8, 8];
    const pixels = new Uint8ClampedArray(Module.HEAPU8.buffer, Module._get_picture(), 4 * width * height);
    // A lone sprite gets the border that the sheet's frames have, since Phaser would filter in its opposite edge.
    const border = this.animated ? 0 : 1, padded = new ImageData(width + 2 * border, height + 2 * border);
    const within = (at, side) => Math.min(Math.max(at - border, 0), side - 1);
    for (let i = 0; i < padded.width * padded.height; i++) {
      const from = 4 * (within(Math.floor(i / padded.width), height) * width + within(i % padded.width, width));
      padded.data.set(pixels.subarray(from, from + 4), 4 * i);
    }
    this.picture = Object.assign(document.createElement('canvas'), {width: padded.width, height: padded.height});
    this.picture.getContext('2d').putImageData(padded, 0, 0);
    // The second eight are white, for a flash.
    this.rects = this.animated ? Array.from({length: 2 * FRAMES}, (_, i) => [i % FRAMES * CELL + 1, (i >> 3) * CELL + 1, SIDE, SIDE])
                               : [[1, 1, 8, 8]];
  }

  step() {
    const {count, flashes} = this, tick = ++this.tick;
    if (this.moves) {
      Game.move(this.x, this.speedX, WIDTH - 2 * MARGIN);
      Game.move(this.y, this.speedY, HEIGHT - 2 * MARGIN);
    } else {
      const end = count * WIDTH / 2000 - WIDTH, travelled = tick * 7 % (2 * end);
      this.scroll = Math.min(travelled, 2 * end - travelled);
    }
    for (let i = 0; this.animated && i < LOOP_TICKS; i++)
      this.frameByFirstTick[i] = (i + tick) % LOOP_TICKS / FRAME_TICKS;
    for (let i = tick % HIT_TICKS; this.sorted && i < count; i += HIT_TICKS)
      flashes[i] = FRAMES;
    for (let i = (tick + HIT_TICKS - FLASH_TICKS) % HIT_TICKS; this.sorted && i < count; i += HIT_TICKS)
      flashes[i] = 0;
  }

  static move(places, speeds, span) {
    for (let i = 0; i < places.length; i++) {
      const at = places[i] + speeds[i];
      places[i] = at < MARGIN ? at + span : at > MARGIN + span ? at - span : at;
    }
  }

  // An index into `rects`.
  frameOf(i) {
    return this.frameByFirstTick[this.firstTicks[i]] + this.flashes[i];
  }

  // Culls by testing every sprite, or sorts by y.
  list() {
    if (this.sorted)
      return this.sort();
    if (this.moves)
      return;
    const {x, listed} = this, middle = this.scroll + WIDTH / 2;
    let count = 0;
    for (let i = 0; i < x.length; i++) {
      if (Math.abs(x[i] - middle) < (WIDTH + SIDE) / 2)
        listed[count++] = i;
    }
    this.listedCount = count;
  }

  // By radix, which is several times as fast as Array.sort().
  sort() {
    const [keys, between, starts] = this.scratch, {count, listed, y} = this;
    for (let i = 0; i < count; i++)
      keys[i] = y[i] * 4096;
    for (const [shift, from, to] of [[0, listed, between], [11, between, listed]]) {
      starts.fill(0);
      for (let i = 0; i < count; i++)
        starts[(keys[i] >> shift & 2047) + 1]++;
      for (let i = 1; i < starts.length; i++)
        starts[i] += starts[i - 1];
      for (let i = 0; i < count; i++)
        to[starts[keys[from[i]] >> shift & 2047]++] = from[i];
    }
  }

  // Calls `show` for each sprite that has come into view or left it.
  cull(show) {
    this.list();
    const lastSeen = this.lastSeen ??= new Int32Array(this.count).fill(-1), {listed, tick} = this;
    for (let n = 0; n < this.listedCount; n++) {
      if (lastSeen[listed[n]] != tick - 1)
        show(listed[n], true);
      lastSeen[listed[n]] = tick;
    }
    for (const i of this.inView ?? []) {
      if (lastSeen[i] != tick)
        show(i, false);
    }
    this.inView = listed.slice(0, this.listedCount);
  }
}
