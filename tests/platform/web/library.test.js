// The Facesticker class against the native tool, on the same track. It makes only the calls of
// release 1.0.
import assert from 'node:assert/strict';
import { readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { test } from 'node:test';
import {
  countDifferences, decodePicture, inProject, inScratch, openPage, readPicture, renderNatively,
} from './harness.js';

const picture = inProject('assets/face.png');
const track = JSON.parse(readFileSync(inProject('assets/demo.json'), 'utf8'));
const trackJson = JSON.stringify({ ...track, frames: track.frames.slice(0, 40) });
writeFileSync(inScratch('track.json'), trackJson);

/** In the page: plays the track with a new player, as `render` does, and returns the picture. */
async function play({ pack, json, pictureBase64, mirrored, loseContext }) {
  const { frames, ...tracking } = JSON.parse(json);
  const { Facesticker } = await import('./facesticker.js');
  const canvas = document.createElement('canvas');
  Object.assign(canvas, { width: tracking.width, height: tracking.height });
  const stickers = await Facesticker.create(canvas);
  stickers.setSeed(0);
  stickers.setPack(await (await fetch(`packs/${pack}.zip`)).arrayBuffer());
  for (const { time_ms, faces } of frames) {
    stickers.submitFaces({ ...tracking, faces }, time_ms);
    stickers.update(time_ms);
  }
  const bytes = Uint8Array.from(atob(pictureBase64), (letter) => letter.charCodeAt(0));
  const bitmap = await createImageBitmap(new Blob([bytes]));
  stickers.draw(bitmap, { mirrored });

  const gl = canvas.getContext('webgl');
  if (loseContext) {
    const switcher = gl.getExtension('WEBGL_lose_context');
    switcher.loseContext();
    stickers.draw(bitmap, { mirrored });
    canvas.addEventListener('webglcontextlost', () => setTimeout(() => switcher.restoreContext()));
    await new Promise((resolve) => canvas.addEventListener('webglcontextrestored', resolve));
    stickers.draw(bitmap, { mirrored });
  }
  return { version: gl.getParameter(gl.VERSION), glError: gl.getError(), url: canvas.toDataURL() };
}

async function compare(t, page, pack, { mirrored = false, loseContext = false } = {}) {
  const pictureBase64 = readFileSync(picture, 'base64');
  const { version, glError, url } =
    await page.evaluate(play, { pack, json: trackJson, pictureBase64, mirrored, loseContext });
  assert.match(version, /^WebGL 1\.0/);
  assert.equal(glError, 0);

  const web = decodePicture(url);
  const native = renderNatively(inProject(`assets/packs/${pack}`), '--track',
                                inScratch('track.json'), '--input', picture,
                                ...mirrored ? ['--mirror'] : []);
  const painted = countDifferences(native, readPicture(picture), 16);
  const wrong = countDifferences(native, web, 16);
  t.diagnostic(`${wrong} pixels differ; the pack changes ${painted}`);
  assert.ok(painted > 2000);
  // Two rasterisers may disagree here and there along an edge.
  assert.ok(wrong < 200);
}

test('WebGL 1 draws what the native tool draws', async (t) => {
  const page = await openPage(t, { path: 'packs.json' });
  for (const pack of readdirSync(inProject('assets/packs'))) {
    await t.test(pack, (step) => compare(step, page, pack));
  }
  await t.test('mirrored', (step) => compare(step, page, 'bunny', { mirrored: true }));
  await t.test('after a lost context',
               (step) => compare(step, page, 'bunny', { loseContext: true }));
});
