// Usage: node run_test.js test-NAME.js...
// Runs test programs in Chromium, and fails if one does. A complaint from WebGL is a failure too.
'use strict';
const fs = require('node:fs');
const path = require('node:path');
const {isWithin, launch, serve} = require('./browser');

const readable = [path.resolve(__dirname, '../..'), '/usr/share/fonts', '/usr/share/unicode'];

function listSkipped(program) {
  const lines = fs.readFileSync(path.join(__dirname, 'not_in_browser.txt'), 'utf8').split('\n');
  return lines.map(line => line.split(/ +/)).filter(([name]) => `test-${name}.js` == path.basename(program)).map(words => words[1]);
}

function find(program, address) {
  if (address == '/')
    return path.join(__dirname, 'test.html');
  if (address.startsWith('/dictionaries/'))
    return path.join(process.env.SCENE2D_WEB_SYSROOT, 'share/scene2d', address);
  if (!address.startsWith('/machine/'))
    return path.join(path.dirname(program), address);
  const file = address.slice('/machine'.length);
  return readable.some(folder => isWithin(folder, file) || isWithin(file, folder)) && file;
}

function runInPage([script, skipped]) {
  return new Promise((onExit, fail) => {
    window.Module = {canvas: document.getElementById('canvas'), skipped, onExit};
    addEventListener('error', event => fail(event.error));
    addEventListener('unhandledrejection', event => fail(event.reason));
    document.body.append(Object.assign(document.createElement('script'), {src: script, onerror: fail}));
  });
}

// A failed comparison leaves pictures.
async function keepPictures(page) {
  for (const [name, bytes] of await page.evaluate(() => FS.readdir('/test').filter(name => name.endsWith('.png'))
    .map(name => [name, Array.from(FS.readFile(`/test/${name}`))])))
    fs.writeFileSync(name, Uint8Array.from(bytes));
}

async function passes(browser, program) {
  const page = await browser.newPage();
  page.setDefaultTimeout(0);
  let complaints = 0;
  page.on('console', message => {
    complaints += /^WebGL: INVALID|GL_INVALID/.test(message.text());
    if (!/^Failed to load resource|GPU stall/.test(message.text()))
      console.log(message.text());
  });
  await page.goto(await serve(address => find(program, address)));
  const status = await page.evaluate(runInPage, [path.basename(program), listSkipped(program)]).catch(error => error);
  if (status) {
    console.log(`${path.basename(program)} has failed: ${status}`);
    await keepPictures(page);
  }
  if (complaints)
    console.log(`WebGL refused ${complaints} calls of ${path.basename(program)}.`);
  await page.close();
  return !status && !complaints;
}

async function main() {
  const browser = await launch();
  try {
    for (const program of process.argv.slice(2))
      process.exitCode = await passes(browser, path.resolve(program)) ? process.exitCode : 1;
  } finally {
    await browser.close();
  }
}

main();
