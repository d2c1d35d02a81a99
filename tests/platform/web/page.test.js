// The page, as a visitor without a working camera and as an artist use it.
import assert from 'node:assert/strict';
import { readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { test } from 'node:test';
import { chosen, countGreen, inProject, inScratch, makeZip, openPage, photoWhere, press,
  readPicture, screenshot, takePhoto } from './harness.js';

const MARKUP = '<img src=x onerror="document.title=1"><b>猫 & co</b>';

async function drop(page, ...files) {
  const devtools = await page.context().newCDPSession(page);
  const data = { items: [], files, dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop']) {
    await devtools.send('Input.dispatchDragEvent', { type, x: 600, y: 300, data });
  }
}

const countGreenInPhoto = async (page) => countGreen(await takePhoto(page));
const focused = (page) => page.evaluate(() => document.activeElement.id);

/** In the page: the controls that reach outside the window, or that something covers. */
function findUnreachable() {
  return [...document.querySelectorAll('button, input')].filter((control) => {
    const { left, right, top, bottom } = control.getBoundingClientRect();
    const onTop = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
    return control.checkVisibility({ visibilityProperty: true }) && !control.closest('.panel') &&
      (left < 0 || right > innerWidth || !control.contains(onTop));
  }).map((control) => control.id || control.textContent);
}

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
    assert.equal(await focused(page), 'retry');
    await page.keyboard.press('Enter');
    await page.locator('#notice').waitFor();
    assert.equal(await focused(page), 'retry');
  });

  await t.test('on a small phone, an error leaves the notice\'s buttons free', async () => {
    await page.setViewportSize({ width: 320, height: 568 });
    await page.setInputFiles('#file', makeZip('wrong.zip', 'Wrong', { facePos: 146 }));
    await page.locator('#problem').waitFor();
    await screenshot(page, 'phone-notice');
    assert.deepEqual(await page.evaluate(findUnreachable), []);
    await page.setViewportSize({ width: 1200, height: 800 });
  });

  await t.test('the sample clip takes the error away, and gets the focus', async () => {
    await page.locator('#play-sample').press('Enter');
    await page.getByText('1 face').waitFor();
    assert.ok(await page.isHidden('#problem'));
    assert.equal(await focused(page), 'use-sample');
  });

  await t.test('a double click on Sample clip stays with it', async () => {
    await page.click('#use-camera');
    await page.dblclick('#use-sample');
    await page.getByText('1 face').waitFor();
    await chosen(page, 'Sample clip').waitFor();
  });

  await t.test('the shutter waits for a clip that has no frame just then', async () => {
    const photo = page.waitForEvent('download');
    await page.evaluate(() => {
      const { prototype } = HTMLVideoElement;
      Object.defineProperty(prototype, 'readyState', { value: 1, configurable: true });
      document.querySelector('#photo').click();
      delete prototype.readyState;
    });
    assert.equal((await photo).suggestedFilename(), 'facesticker.png');
    assert.ok(await page.isHidden('#problem'));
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
    await chosen(page, 'Party').waitFor();
    assert.equal(await page.evaluate(() => window.soundsPlayed.length), 0);
    // A pack misses the taps that come while its shaders are compiled.
    await page.waitForFunction(() => {
      document.querySelector('#tap').click();
      return window.soundsPlayed.length > 0;
    }, null, { polling: 500 });
    await screenshot(page, 'sample');
  });

  await t.test('a phone has nothing to scroll but the packs', async () => {
    for (const [width, height] of [[320, 568], [360, 700], [800, 380]]) {
      await page.setViewportSize({ width, height });
      await screenshot(page, `phone-${width}`);
      assert.deepEqual(await page.locator('html').evaluate(
        (html) => [html.scrollWidth, html.scrollHeight]), [width, height]);
      assert.deepEqual(await page.evaluate(findUnreachable), []);
    }
    await page.setViewportSize({ width: 1200, height: 800 });
  });

  await t.test('a dropped zip plays, and its name is text', async () => {
    assert.equal(await countGreenInPhoto(page), 0);
    await drop(page, makeZip('mine.zip', MARKUP));
    assert.equal(await chosen(page, MARKUP).locator('.name').textContent(), MARKUP);
    assert.equal(await page.locator('.name *').count(), 0);
    await photoWhere(page, (photo) => countGreen(photo) > 5000);
  });

  await t.test('the same file again replaces its pack', async () => {
    await page.setInputFiles('#file', makeZip('mine.zip', 'Edited'));
    await chosen(page, 'Edited').waitFor();
    assert.equal(await page.getByText(MARKUP).count(), 0);
  });

  await t.test('every bad file is explained, and the last pack plays on', async () => {
    writeFileSync(inScratch('<b>notes.zip'), 'not a zip');
    writeFileSync(inScratch('empty.zip'), '');
    const cases = [
      ['<b>notes.zip', inScratch('<b>notes.zip'), /open\.\n.*zip/],
      ['empty.zip', inScratch('empty.zip'), /open\.\n.*zip/],
      ['pack', inScratch('pack'), /If it is a folder, zip it first/],
      ['wrong.zip', inScratch('wrong.zip'), /config\.json.*facePos is 146/],
    ];
    await drop(page, ...cases.map(([, path]) => path));
    await page.getByText('wrong.zip did not open').waitFor();
    for (const [name, , reason] of cases) {
      assert.match(await page.getByText(`${name} did not open`).innerText(), reason);
    }
    await screenshot(page, 'bad-zip');
    assert.ok(await countGreenInPhoto(page) > 5000);
  });

  await t.test('None takes the stickers off', async () => {
    await page.click('#no-pack');
    await photoWhere(page, (photo) => countGreen(photo) === 0);
  });

  await t.test('an artist sees the warnings of a pack that plays', async () => {
    await drop(page, makeZip('typo.zip', 'Typo', { opactiy: 1 }));
    await chosen(page, 'Typo').waitFor();
    assert.match(await page.innerText('#problem'), /typo\.zip plays.*\n.*opactiy/);
    await page.locator('#dismiss').press('Enter');
    assert.equal(await focused(page), 'open');
  });

  await t.test('leaving the page asks first while a track is recorded', async () => {
    const asks = () => page.evaluate(
      () => !dispatchEvent(new Event('beforeunload', { cancelable: true })));
    assert.equal(await asks(), false);
    await press(page, '#record');
    await page.getByText(/Save [1-9]/).waitFor();
    assert.equal(await asks(), true);
    await press(page, '#record');
    assert.equal(await asks(), false);
  });

  await t.test('a looping sound stops with the picture, and comes back with it', async () => {
    const isLooping = (wanted) => page.waitForFunction(
      (is) => window.soundsPlayed.some(({ loop, paused }) => loop && !paused) === is, wanted);
    await drop(page, makeZip('loop.zip', 'Loop', { sound: 'chime.wav', soundLoop: true }));
    await isLooping(true);
    await page.click('#use-camera');
    await isLooping(false);
    await page.click('#play-sample');
    await isLooping(true);
  });
});

test('a sample that fails or is late leaves the others, and the visitor\'s choice', async (t) => {
  const late = [];
  const page = await openPage(t, { prepare: async (opening) => {
    await opening.clock.install();
    await opening.route('**/cat.zip', (route) => route.abort());
    await opening.route('**/hat.zip', () => {});
    await opening.route('**/bunny.zip', (route) => late.push(route));
  } });
  await page.getByText('cat.zip could not be loaded').waitFor();
  await page.getByTitle('Party').click();
  await chosen(page, 'Party').waitFor();
  await late[0].continue();
  const { name } = JSON.parse(readFileSync(inProject('assets/packs/bunny/config.json'), 'utf8'));
  await page.getByTitle(name).waitFor();
  assert.equal(await page.getByTitle(name).getAttribute('aria-busy'), 'false');
  await page.clock.fastForward(31_000);
  await page.getByText('hat.zip could not be loaded. The server has stopped').waitFor();
  assert.deepEqual(await page.locator('#packs [aria-pressed="true"]').allInnerTexts(), ['Party']);
});
