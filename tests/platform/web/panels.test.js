// The booth's stacked packs, beauty sliders and backgrounds, with the real tracker and segmenter.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { test } from 'node:test';
import { PNG } from 'pngjs';
import { GREEN, chosen, countDifferences, countGreen, inProject, inScratch, makeZip, openPage,
  photoWhere, press, readPicture, screenshot, takePhoto } from './harness.js';

const pixelAt = ({ data, width }, x, y) => [...data.subarray(4 * (y * width + x)).subarray(0, 4)];

test('with the drawn face before the camera', async (t) => {
  const page = await openPage(t, { camera: inProject('assets/face.png') });
  await press(page, '#no-pack');
  await page.getByText('1 face').waitFor();
  await press(page, '#no-pack');
  const plain = await takePhoto(page);

  await t.test('Stack wears two packs, and a second press takes one off', async () => {
    await press(page, '#stack');
    await page.setInputFiles('#file', makeZip('nose.zip', 'Nose', { ratio: 0.2 }));
    const one = countGreen(await photoWhere(page, (photo) => countGreen(photo) > 1000));
    await page.setInputFiles('#file', makeZip('chin.zip', 'Chin', { ratio: 0.2, facePos: 16 }));
    await photoWhere(page, (photo) => countGreen(photo) > 1.8 * one);
    await press(page, '[title="Nose"]');
    await photoWhere(page, (photo) => Math.abs(countGreen(photo) / one - 1) < 0.2);
    assert.deepEqual(await page.locator('#packs [aria-pressed="true"]').allInnerTexts(), ['Chin']);
    await press(page, '#no-pack');
  });

  await t.test('a slider changes the face, and Reset gives it back', async () => {
    await press(page, '[aria-controls="beauty"]');
    await page.getByLabel('Lipstick').fill('1');
    await page.getByLabel('Eyes', { exact: true }).fill('1');
    await photoWhere(page, (photo) => countDifferences(photo, plain, 16) > 1500);
    await screenshot(page, 'beauty');
    await press(page, '[type="reset"]');
    await photoWhere(page, (photo) => countDifferences(photo, plain, 4) === 0);
  });

  await t.test('a failed download of the segmenter is explained', async () => {
    await page.route('**/*.tflite', (route) => route.abort(), { times: 1 });
    await press(page, '[aria-controls="backgrounds"]');
    await press(page, '[data-picture]');
    await page.getByText('selfie_segmentation.tflite could not be loaded').waitFor();
  });

  await t.test('a picture replaces the wall, and leaves the person', async () => {
    const green = new PNG({ width: 8, height: 8 });
    green.data.fill(Buffer.from(GREEN));
    writeFileSync(inScratch('green.png'), PNG.sync.write(green));
    await page.setInputFiles('#picture', inScratch('green.png'));
    await chosen(page, 'Your picture').waitFor();
    // The drawn face's own mask says how much is wall.
    const { data } = readPicture(inProject('assets/face-person.png'));
    const wall = data.filter((level, at) => at % 4 === 0 && level < 128).length / data.length * 4;
    const share = (photo) => countGreen(photo) / photo.width / photo.height;
    const photo = await photoWhere(page, (taken) => Math.abs(share(taken) - wall) < 0.12);
    await screenshot(page, 'background');
    assert.deepEqual(pixelAt(photo, 5, 5), GREEN);
    assert.deepEqual(pixelAt(photo, 240, 320), pixelAt(plain, 240, 320));
  });
});
