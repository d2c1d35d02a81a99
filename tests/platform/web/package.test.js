// The npm package, packed and installed in a project outside the checkout.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { test } from 'node:test';
import { countDifferences, decodePicture, inProject, inScratch, openPage, readPicture,
  renderNatively, serveFolders } from './harness.js';

const picture = inProject('assets/face.png');
const modules = inProject('tests/platform/web/node_modules');
const project = inScratch('project');
const run = (cwd, program, ...words) => execFileSync(program, words, { cwd, encoding: 'utf8' });

cpSync(inProject('tests/platform/web/consumer'), project, { recursive: true });
writeFileSync(`${project}/package.json`, '{"type": "module"}');
const archive = run(inProject('src/web'), 'npm', 'pack', '--silent', '--pack-destination', project);
run(project, 'npm', 'install', '--offline', '--no-audit', `./${archive.trim()}`,
    `${modules}/@mediapipe/tasks-vision`);

/**
 * In the page. The models of MediaPipe Tasks are in no package, so its results are put together
 * from Face Mesh's points and the drawn face's own mask.
 */
async function startCall() {
  const mesh = new FaceMesh({ locateFile: (name) => `/face_mesh/${name}` });
  mesh.setOptions({ refineLandmarks: true });
  const image = await createImageBitmap(await (await fetch('/assets/face.png')).blob());
  const found = new Promise((resolve) => mesh.onResults(resolve));
  await mesh.send({ image });
  const faceLandmarks = (await found).multiFaceLandmarks;
  const landmarker = { detectForVideo: () => ({ faceLandmarks, faceBlendshapes: [] }) };

  const grey = new OffscreenCanvas(120, 160).getContext('2d');
  const person = await createImageBitmap(await (await fetch('/assets/face-person.png')).blob());
  grey.drawImage(person, 0, 0, 120, 160);
  const bytes = grey.getImageData(0, 0, 120, 160).data.filter((_, at) => at % 4 === 0);
  const getAsFloat32Array = () => Float32Array.from(bytes, (level) => level / 255);
  const confidenceMasks = [{ width: 120, height: 160, getAsFloat32Array }];
  const segmenter = { segmentForVideo: (_video, _timeMs, take) => take({ confidenceMasks }) };

  window.call = await (await import('./call.js')).startCall(landmarker, segmenter);
  window.output = Object.assign(document.createElement('video'),
                                { srcObject: window.call.stream, muted: true });
  window.output.play();
  return faceLandmarks[0].map(({ x, y, z }) =>
    [x * image.width, y * image.height, z * image.width]);
}

/** In the page: the stream's picture, some frames after this slot and those below it have begun. */
async function watch(slot) {
  const { call, output } = window;
  const haveBegun = () => [0, 1, slot].every((at) => call.stickers.nodeStatus(0, at) === 'drawn');
  for (let frames = 0; frames < 3; frames += haveBegun()) {
    await new Promise((resolve) => output.requestVideoFrameCallback(resolve));
  }
  const canvas = document.createElement('canvas');
  Object.assign(canvas, { width: output.videoWidth, height: output.videoHeight });
  canvas.getContext('2d').drawImage(output, 0, 0);
  return canvas.toDataURL();
}

/** In the page: uses the player while a pack opens, and then cancels two more. */
async function countTurnsWhileOpening() {
  const { Facesticker } = await import('facesticker');
  const stickers = await Facesticker.create();
  const zip = await (await fetch('/scratch/large.zip')).arrayBuffer();
  let turns = 0;
  const timer = setInterval(() => {
    turns++;
    stickers.update(performance.now());
    stickers.previewPack(zip);
  });
  const fractions = [];
  const pack = await stickers.openPack(zip, { onProgress: (fraction) => fractions.push(fraction) });
  clearInterval(timer);

  const stop = new AbortController();
  const cancelled =
    stickers.loadSlot(0, zip, { signal: stop.signal, onProgress: () => stop.abort() });
  const replaced = stickers.loadSlot(1, zip);
  stickers.setSlot(1, pack);
  const failures =
    await Promise.all([cancelled, replaced].map((load) => load.catch((e) => e.name)));
  return { turns, fractions, failures, name: pack.info.name };
}

test('the package in a fresh project', async (t) => {
  await t.test('its types fit those of MediaPipe Tasks', () => {
    assert.equal(run(project, `${modules}/.bin/tsc`), '');
  });

  const prepare = (page) => serveFolders(
    page, { project, assets: inProject('assets'), scratch: inScratch('') });
  const page = await openPage(t, { camera: picture, path: 'project/index.html', prepare });

  await t.test('a stream comes out with a beauty look under a 3D sticker', async (step) => {
    const points = await page.evaluate(startCall);
    const web = decodePicture(await page.evaluate(watch, 1));
    const { width, height } = readPicture(picture);
    const frames = [{ time_ms: 0, faces: [{ points }] }];
    writeFileSync(inScratch('track.json'),
                  JSON.stringify({ layout: 'mediapipe478', width, height, frames }));
    const render = (packs) => renderNatively(
      ...packs.map((name) => inProject(`assets/packs/${name}`)),
      '--track', inScratch('track.json'), '--input', picture);
    const [both, ...alone] = [['beauty', 'sunglasses'], ['beauty'], ['sunglasses']]
      .map((packs) => countDifferences(web, render(packs), 24));
    step.diagnostic(`${both} pixels differ from the tool's, and ${alone} from one pack alone`);
    assert.ok(both < Math.min(...alone) / 4);
    assert.equal(await page.evaluate(() => window.call.stream.getAudioTracks().length), 1);
  });

  await t.test('the mask keeps the person before a background', async () => {
    const before = decodePicture(await page.evaluate(watch, 1));
    await page.evaluate(async () => window.call.stickers.loadSlot(
      2, await (await fetch('/packs/sunset.zip')).blob()));
    const after = decodePicture(await page.evaluate(watch, 2));
    const change = (x, y) => Math.max(...[0, 1, 2].map((channel) => {
      const at = 4 * (y * after.width + x) + channel;
      return Math.abs(after.data[at] - before.data[at]);
    }));
    assert.ok(change(5, 5) > 30 && change(240, 400) < 8);
  });

  await t.test('a hidden tab goes on drawing', async () => {
    await page.evaluate(async () => {
      HTMLVideoElement.prototype.requestVideoFrameCallback = () => {};
      await new Promise((resolve) => setTimeout(resolve, 2000));
      window.drawCalls = window.call.stickers.stats().drawCalls;
      Object.defineProperty(document, 'hidden', { value: true, configurable: true });
      document.dispatchEvent(new Event('visibilitychange'));
    });
    await page.waitForFunction(
      () => window.call.stickers.stats().drawCalls > window.drawCalls + 100, null,
      { polling: 100 });
  });

  await t.test('the stream ends when the camera is stopped', async () => {
    await page.evaluate(() => window.call.camera.getTracks().forEach((track) => track.stop()));
    await page.waitForFunction(() => !window.call.stream.active, null, { polling: 100 });
  });

  await t.test('the page runs while a pack opens, and can cancel it', async () => {
    mkdirSync(inScratch('large/a'), { recursive: true });
    for (let frame = 0; frame < 60; frame++) {
      cpSync(picture, inScratch(`large/a/a_${frame}.png`));
    }
    writeFileSync(inScratch('large/config.json'),
                  JSON.stringify({ name: 'Large', nodes: [{ type: 'screen', dirname: 'a' }] }));
    run(inScratch(''), 'cmake', '-E', 'tar', 'cf', 'large.zip', '--format=zip', 'large');
    const { turns, fractions, failures, name } = await page.evaluate(countTurnsWhileOpening);
    assert.ok(turns > 0 && fractions.length > 0);
    assert.deepEqual(fractions, fractions.toSorted((a, b) => a - b));
    assert.deepEqual([name, ...failures], ['Large', 'AbortError', 'AbortError']);
  });
});
