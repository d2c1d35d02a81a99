// The page with a fake camera and the real tracker.
import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { chosen, countDifferences, downloadWith, inProject, openPage, photoWhere, press,
  renderNatively, runTool, screenshot } from './harness.js';

const NOSE_TIP = { facepp106: 46, mediapipe478: 4 };
const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));
const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** Returns the path of a track of at least this many frames. */
async function record(page, frameCount) {
  await press(page, '#record');
  await page.waitForFunction(
    (least) => document.querySelector('#record').innerText.match(/\d+/)?.[0] >= least, frameCount);
  return downloadWith(page, '#record');
}

test('with the drawn face before the camera', async (t) => {
  const picture = inProject('assets/face.png');
  const page = await openPage(t, { camera: picture });
  await page.getByTitle('Cherry glasses').dispatchEvent('click');
  await chosen(page, 'Cherry glasses').waitFor();
  await page.getByText('1 face').waitFor();

  async function checkPhotoAgainstTrack(step) {
    const track = await record(page, 3);
    const nose = readJson(track).frames.at(-1).faces[0].points[NOSE_TIP.mediapipe478];
    const drawn = readJson(inProject('assets/face.json')).frames[0].faces[0];
    assert.ok(distance(nose, drawn.points[NOSE_TIP.facepp106]) < 25);

    const [glasses, hat] = ['glasses', 'hat'].map((pack) => renderNatively(
      inProject(`assets/packs/${pack}`), '--track', track, '--input', picture, '--mirror'));
    const photo = await photoWhere(page, (taken) => (
      countDifferences(taken, glasses, 64) < countDifferences(taken, hat, 64) / 10));
    step.diagnostic(`${countDifferences(photo, glasses, 64)} pixels differ`);
  }

  await t.test('the photo is what the tool draws from the recorded track', checkPhotoAgainstTrack);

  await t.test('and is so again after every WebGL context was lost', async (step) => {
    await page.evaluate(() => {
      window.switcher = document.querySelector('canvas').getContext('webgl')
        .getExtension('WEBGL_lose_context');
      window.contexts.forEach((gl) => gl.getExtension('WEBGL_lose_context')?.loseContext());
    });
    await page.getByText('Waiting for the graphics').waitFor();
    await page.evaluate(() => window.switcher.restoreContext());
    await page.getByText('1 face').waitFor();
    await checkPhotoAgainstTrack(step);
  });
});

test('a failed download of the tracker is explained, and can be tried again', async (t) => {
  const prepare = (page) => page.route('**/*assets.data', (route) => route.abort(), { times: 1 });
  const page = await openPage(t, { camera: inProject('assets/face.png'), prepare });
  await page.locator('#notice').waitFor();
  assert.match(await page.innerText('#notice'), /assets\.data could not be loaded/);
  await press(page, '#retry');
  await page.getByText('1 face').waitFor();
});

const clip = inProject('../shared/data/faces/pair.mp4');
test('two real people are tracked and get stickers', { skip: !existsSync(clip) }, async (t) => {
  const page = await openPage(t, { camera: clip });
  await page.getByTitle('Ginger cat').dispatchEvent('click');
  await chosen(page, 'Ginger cat').waitFor();
  await page.getByText('2 faces').waitFor();
  const track = await record(page, 4);
  await screenshot(page, 'camera');

  // The clip's own track says where its noses go; the moment of each recorded frame is unknown.
  const noses = ({ frames }) => frames.flatMap(({ faces }) => faces)
    .map(({ points }) => points[NOSE_TIP.mediapipe478]);
  const known = noses(readJson(clip.replace('.mp4', '.mediapipe478.json')));
  const recorded = noses(readJson(track));
  const near = recorded.filter((nose) => known.some((other) => distance(nose, other) < 15));
  assert.ok(near.length >= 4 && near.length > recorded.length / 2);

  const placed = runTool('place', inProject('assets/packs/cat'), '--track', track);
  const wearers = (line) => new Set(JSON.parse(line).quads.map(({ face }) => face)).size;
  assert.ok(placed.trim().split('\n').some((line) => wearers(line) === 2));

  // The cat's fur is an orange that the clip does not have.
  await photoWhere(page, ({ data, width }) => {
    const furBySide = [0, 0];
    for (let at = 0; at < data.length; at += 4) {
      const side = Math.floor((at / 4 % width) / (width / 2));
      furBySide[side] += data[at] > 220 && data[at] - data[at + 2] > 140;
    }
    return Math.min(...furBySide) > 50;
  });
});
