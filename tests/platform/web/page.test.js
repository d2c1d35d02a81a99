// The page, as a visitor without a working camera and as an artist use it.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { test } from 'node:test';
import { PNG } from 'pngjs';
import { downloadWith, inProject, inScratch, openPage, readPicture, screenshot }
  from './harness.js';

const GREEN = [0, 255, 0, 255];
const MARKUP = '<img src=x onerror="document.title=1"><b>猫 & co</b>';

/** Returns the path of a zip with one green square on the nose. */
function makeZip(fileName, name, facePos = 46) {
  const square = new PNG({ width: 16, height: 16 });
  square.data.fill(Buffer.from(GREEN));
  const nodes = [{ dirname: 'square', facePos, startIndex: 1, endIndex: 31, ratio: 0.5 }];
  mkdirSync(inScratch('pack/square'), { recursive: true });
  writeFileSync(inScratch('pack/square/square_000.png'), PNG.sync.write(square));
  writeFileSync(inScratch('pack/config.json'), JSON.stringify({ name, nodes }));
  execFileSync('cmake', ['-E', 'tar', 'cf', fileName, '--format=zip', 'pack'],
               { cwd: inScratch('') });
  return inScratch(fileName);
}

async function drop(page, path) {
  const devtools = await page.context().newCDPSession(page);
  const data = { items: [], files: [path], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop']) {
    await devtools.send('Input.dispatchDragEvent', { type, x: 600, y: 300, data });
  }
}

async function countGreenInPhoto(page) {
  await page.evaluate(() => new Promise(requestAnimationFrame));
  const { data } = readPicture(await downloadWith(page, '#photo'));
  let count = 0;
  for (let at = 0; at < data.length; at += 4) {
    count += GREEN.every((level, color) => data[at + color] === level);
  }
  return count;
}

const chosen = (page, name) => page.getByRole('button', { name, exact: true, pressed: true });

test('a refused camera is explained', async (t) => {
  const page = await openPage(t, { camera: inProject('assets/face.png'), refuse: true });
  await page.locator('#notice').waitFor();
  assert.match(await page.innerText('#notice'), /The camera was refused\. Allow it/);
  assert.ok(await page.isDisabled('#photo'));
  await screenshot(page, 'refused');
});

test('a browser without WebGL is told so', async (t) => {
  const page = await openPage(t, { flags: ['--disable-3d-apis'] });
  await page.locator('#notice').waitFor();
  assert.match(await page.innerText('#notice'), /WebGL is turned off/);
});

test('without a camera', async (t) => {
  const page = await openPage(t);

  await t.test('the page says so, and offers the sample clip', async () => {
    await page.locator('#notice').waitFor();
    assert.match(await page.innerText('#notice'), /No camera was found/);
    await page.click('#play-sample');
    await page.getByText('1 face').waitFor();
  });

  await t.test('the picker has every sample pack, with its name and icon', async () => {
    for (const folder of readdirSync(inProject('assets/packs'))) {
      const pack = inProject(`assets/packs/${folder}`);
      const { name, icon } = JSON.parse(readFileSync(`${pack}/config.json`, 'utf8'));
      const width = await page.getByTitle(name, { exact: true }).locator('img')
        .evaluate((image) => image.decode().then(() => image.naturalWidth));
      assert.equal(width, readPicture(`${pack}/${icon}`).width);
    }
  });

  await t.test('a tap fires the trigger, and its sound plays', async () => {
    await page.getByTitle('Party').click();
    assert.equal(await page.evaluate(() => window.soundsPlayed.length), 0);
    await page.click('#tap');
    await page.waitForFunction(() => window.soundsPlayed.length === 1);
    await screenshot(page, 'sample');
  });

  await t.test('a phone has nothing to scroll but the packs', async () => {
    for (const [width, height] of [[360, 700], [800, 380]]) {
      await page.setViewportSize({ width, height });
      await screenshot(page, `phone-${width}`);
      assert.deepEqual(await page.locator('html').evaluate(
        (html) => [html.scrollWidth, html.scrollHeight]), [width, height]);
    }
    await page.setViewportSize({ width: 1200, height: 800 });
  });

  await t.test('a dropped zip plays, and its name is text', async () => {
    assert.equal(await countGreenInPhoto(page), 0);
    await drop(page, makeZip('mine.zip', MARKUP));
    assert.equal(await chosen(page, MARKUP).locator('.name').textContent(), MARKUP);
    assert.equal(await page.locator('.name *').count(), 0);
    assert.ok(await countGreenInPhoto(page) > 5000);
  });

  await t.test('the same file again replaces its pack', async () => {
    await page.setInputFiles('#file', makeZip('mine.zip', 'Edited'));
    await chosen(page, 'Edited').waitFor();
    assert.equal(await page.getByText(MARKUP).count(), 0);
  });

  await t.test('a bad file is explained, and the last pack plays on', async () => {
    writeFileSync(inScratch('<b>notes.zip'), 'not a zip');
    writeFileSync(inScratch('empty.zip'), '');
    const cases = [
      ['<b>notes.zip', inScratch('<b>notes.zip'), /open\.\n.*zip/],
      ['empty.zip', inScratch('empty.zip'), /open\.\n.*zip/],
      ['pack', inScratch('pack'), /If it is a folder, zip it first/],
      ['wrong.zip', makeZip('wrong.zip', 'Wrong', 146), /config\.json.*facePos is 146/],
    ];
    for (const [name, path, reason] of cases) {
      await drop(page, path);
      assert.match(await page.getByText(`${name} did not open`).innerText(), reason);
    }
    await screenshot(page, 'bad-zip');
    assert.ok(await countGreenInPhoto(page) > 5000);
  });

  await t.test('None takes the stickers off', async () => {
    await page.click('#no-pack');
    assert.equal(await countGreenInPhoto(page), 0);
  });
});
