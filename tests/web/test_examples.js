// Usage: node test_examples.js FOLDER [PAGE...]
// Follows each link of the index that examples/run --web --out has left there. Each example, and each PAGE,
// must draw, with no error.
'use strict';
const assert = require('node:assert/strict');
const path = require('node:path');
const {test} = require('node:test');
const {countColors, launch, serve} = require('./browser');

test('every example runs', async t => {
  const [browser, site] = await Promise.all([launch(), serve(address => path.join(process.argv[2], address))]);
  t.after(() => browser.close());
  const page = await browser.newPage({viewport: {width: 640, height: 360}});
  page.setDefaultTimeout(120000);
  const errors = [];
  page.on('pageerror', error => errors.push(error.message));
  page.on('console', message => (message.type() == 'error' || /INVALID/.test(message.text())) && errors.push(message.text()));
  await page.goto(`${site}/index.html`);
  const links = await page.$$eval('a:has(img)', all => all.map(link => link.href));
  assert.ok(links.length > 20 && links.length == await page.locator('a').count());
  for (const link of [...links, ...process.argv.slice(3).map(name => `${site}/${name}`)]) {
    await t.test(path.basename(link), async () => {
      errors.length = 0;
      await page.goto(link);
      await page.locator('progress').waitFor({state: 'hidden'});
      await page.evaluate(async () => {
        for (let frame = 0; frame < 5; frame++)
          await new Promise(requestAnimationFrame);
      });
      assert.deepEqual([errors, await page.locator('#cover').isVisible()], [[], false]);
      assert.ok(await countColors(page) > 3);
    });
  }
});
