// Headless Chromium, and a server on localhost for it.
'use strict';
const fs = require('node:fs');
const http = require('node:http');
const path = require('node:path');
const {chromium} = require('playwright-core');

const TYPES = {'.html': 'text/html', '.js': 'text/javascript', '.wasm': 'application/wasm'};

function findChromium() {
  const places = process.env.PATH.split(path.delimiter).map(folder => path.join(folder, 'chromium'));
  const found = process.env.SCENE2D_CHROMIUM ?? places.find(place => fs.existsSync(place));
  if (!found)
    throw new Error('There is no chromium on the PATH. Install it, or set SCENE2D_CHROMIUM to its path.');
  return found;
}

// SwiftShader draws, so that the pictures are the same with or without a GPU. SCENE2D_ANGLE names another of ANGLE's
// back ends, such as vulkan or gl-egl.
const ANGLE = process.env.SCENE2D_ANGLE;
const DRIVER = ANGLE ? [`--use-angle=${ANGLE}`, '--enable-gpu', '--ignore-gpu-blocklist', '--disable-vulkan-surface']
                     : ['--use-angle=swiftshader', '--enable-unsafe-swiftshader'];

function launch(args = DRIVER) {
  return chromium.launch({executablePath: findChromium(), args: ['--disable-quic', ...args]});
}

function isWithin(folder, file) {
  return !path.relative(folder, file).startsWith('..');
}

// `find` turns the path of an address into a file's path, or nothing. A folder is answered with status 204.
async function serve(find) {
  const server = http.createServer((request, response) => {
    const file = find(path.normalize(decodeURIComponent(new URL(request.url, 'http://localhost').pathname)));
    const status = file && fs.statSync(file, {throwIfNoEntry: false});
    // Isolation gives a page a fine clock.
    response.writeHead(!status ? 404 : status.isDirectory() ? 204 : 200, {
      'Content-Type': TYPES[path.extname(file || '')] ?? 'application/octet-stream',
      'Cross-Origin-Opener-Policy': 'same-origin',
      'Cross-Origin-Embedder-Policy': 'require-corp',
    });
    response.end(status?.isFile?.() ? fs.readFileSync(file) : undefined);
  });
  await new Promise(listening => server.listen(0, '127.0.0.1', listening));
  server.unref();
  return `http://127.0.0.1:${server.address().port}`;
}

// In what the page shows, leaving out the button at its top.
async function countColors(page) {
  const png = await page.screenshot({style: '#fullscreen { display: none; }'});
  return page.evaluate(async bytes => {
    const image = await createImageBitmap(new Blob([Uint8Array.from(atob(bytes), c => c.charCodeAt(0))]));
    const context = new OffscreenCanvas(image.width, image.height).getContext('2d', {willReadFrequently: true});
    context.drawImage(image, 0, 0);
    return new Set(new Uint32Array(context.getImageData(0, 0, image.width, image.height).data.buffer)).size;
  }, png.toString('base64'));
}

module.exports = {countColors, isWithin, launch, serve};
