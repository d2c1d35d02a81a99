// The rest of the package's API, on a green square that sits on the nose of the drawn face.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { GREEN, inProject, inScratch, makeZip, openPage, serveFolders } from './harness.js';

const track = JSON.parse(readFileSync(inProject('assets/face.json'), 'utf8'));
const { points } = track.frames[0].faces[0];
const BLACK = [0, 0, 0, 255];

/** In the page: makes a player, and the helpers that the tests below call. */
async function start(facePoints) {
  const library = await import('./facesticker.js');
  const canvas = Object.assign(document.createElement('canvas'), { width: 480, height: 640 });
  const stickers = await library.Facesticker.create(canvas, { transparent: true });
  stickers.setBlocking(true);
  const black = new ImageData(480, 640);
  black.data.forEach((_, at) => (black.data[at] = at % 4 === 3 ? 255 : 0));
  const tracking =
    { layout: 'facepp106', width: 480, height: 640, faces: [{ id: 7, points: facePoints }] };
  const info = await stickers.loadSlot(1, await (await fetch('/scratch/square.zip')).blob());
  const show = (timeMs, { picture = black, faces = tracking, view } = {}) => {
    stickers.submitFaces(faces, timeMs);
    const events = stickers.update(timeMs);
    stickers.draw(picture, view);
    return events;
  };
  const [x, y] = facePoints[46].map(Math.round);
  const onNose = ({ data } = stickers.readPixels()) =>
    [...data.slice(4 * (y * 480 + x)).slice(0, 4)];
  const refusal = (call) => {
    try {
      return call();
    } catch (problem) {
      return problem instanceof library.StickerError && `${problem.kind}: ${problem.message}`;
    }
  };
  window.app = { ...library, stickers, black, tracking, info, show, onNose, refusal, x, y };
}

test('the API', async (t) => {
  const prepare = (page) => serveFolders(page, { scratch: inScratch('') });
  const page = await openPage(t, { path: 'packs.json', prepare });
  /** Runs `use` in the page with a new player, whose node has these keys. */
  const play = async (keys, use) => {
    makeZip('square.zip', '白小猫 🐱', keys);
    await page.evaluate(start, points);
    return page.evaluate(`(${use})(window.app).finally(() => window.app.stickers.close())`);
  };

  await t.test('a pack describes itself', async () => {
    const keys = { trigger: 'smile', behind: 'hands', sound: 'chime.wav', opactiy: 1 };
    const info = await play(keys, async (app) => (
      { ...app.info, sound: app.info.sounds.get(0).file.name, version: app.stickers.version }));
    assert.deepEqual([info.name, info.sound], ['白小猫 🐱', 'chime.wav']);
    assert.deepEqual([info.needs.triggers, info.needs.masks], [['smile'], ['hands']]);
    assert.match(info.warnings[0], /opactiy/);
    const [{ name, kind, properties }] = info.nodes;
    assert.deepEqual([name, kind], ['square', '2dAnim']);
    assert.deepEqual(properties.find(({ key }) => key === 'tint'),
                     { key: 'tint', type: 'color', values: [1, 1, 1], min: 0, max: 1 });
    assert.equal(info.version, JSON.parse(readFileSync(inProject('src/web/package.json'))).version);
  });

  await t.test('properties and pictures change a node', async () => {
    const colors = await play({}, async ({ stickers, show, onNose }) => {
      const node = { slot: 1, node: 'square' };
      const steps = [
        () => stickers.setProperty({ ...node, key: 'tint' }, '#008000'),
        () => stickers.setProperty({ ...node, key: 'visible', face: 7 }, false),
        () => stickers.clearProperty({ slot: 1, node: 0 }),
        () => stickers.setPicture({ ...node, key: 'picture' },
                                  new ImageData(Uint8ClampedArray.of(255, 0, 255, 255), 1)),
        () => stickers.setSlotFace(1, 8),
      ];
      return steps.map((step, index) => (step(), show(index), onNose()));
    });
    assert.deepEqual(colors, [[0, 128, 0, 255], BLACK, GREEN, [255, 0, 255, 255], BLACK]);
  });

  await t.test('clocks pause and seek, and events name their slot and face', async () => {
    const found = await play({ trigger: 'tap', sound: 'chime.wav' }, async ({ stickers, show }) => {
      show(0);
      const before = stickers.nodeStatus(0, 1);
      stickers.fire('tap', { slot: 1, face: 7 });
      const sound = show(10).find(({ type }) => type === 'soundStart');
      stickers.setPaused(true);
      stickers.seek(500, 1);
      [20, 900].forEach((timeMs) => show(timeMs));
      return { before, sound, positionMs: stickers.positionMs(1) };
    });
    const sound =
      { type: 'soundStart', timeMs: 10, name: 'chime.wav', node: 0, slot: 1, face: 7, result: 0 };
    assert.deepEqual(found, { before: 'notTriggered', sound, positionMs: 500 });
  });

  await t.test('faces and placements are where the view shows them', async () => {
    const found = await play({}, async ({ stickers, show, x, y }) => {
      stickers.setFaceSurfaces(true);
      show(0, { view: { mirrored: true } });
      return {
        face: stickers.faces()[0], hit: stickers.hitTest(480 - x, y), miss: stickers.hitTest(1, 1),
        corners: [...stickers.placements()[0].corners],
        nose: [...stickers.faceGeometry(0).landmarks.slice(92, 94)],
        tip: [...stickers.faceSurface(0).positions.slice(12, 14)],
        counts: [stickers.surfaceTopology().uvs.length / 2,
                 stickers.maskTemplate().uvs.length / 2 > 106],
        hasUsage: stickers.usage().gpuBytes > 0 && stickers.stats().drawCalls === 2,
      };
    });
    const [x, y] = points[46];
    const isNear = (a, b, most) => Math.hypot(a[0] - b[0], a[1] - b[1]) < most;
    assert.ok(found.face.id === 7 && found.face.signals.mouthOpen < 0.3 && found.hasUsage);
    assert.deepEqual([found.hit.slot, found.hit.face, found.miss], [1, 7, null]);
    assert.ok(isNear(found.nose, [480 - x, y], 0.1) && isNear(found.tip, [x, y], 15));
    const faceWidth = points[31][0] - points[1][0];
    assert.ok(Math.abs(found.corners[2] - found.corners[0] - faceWidth / 2) < 4);
    assert.deepEqual(found.counts, [468, true]);
  });

  await t.test('a table, contours and a turned picture put the square in one place', async () => {
    const colors = await play({ ratio: 0.2 }, async ({ stickers, tracking, show, onNose }) => {
      const [{ points: all }] = tracking.faces;
      const table = all.map((_, landmark) => ({ landmark, point: 105 - landmark, weight: 1 }));
      const contours = [[74, 'pupil'], [77, 'pupil'], [46, 'noseRidge']]
        .map(([landmark, feature]) => ({ feature, points: [all[landmark]] }));
      const turned = all.map(([x, y]) => ({ x: y / 640, y: 1 - x / 480 }));
      return [
        { layout: 'table', table, faces: [{ points: all.toReversed() }] },
        { layout: 'contours', faces: [{ contours }] },
        { width: 640, height: 480, rotationDegrees: 90, normalized: true,
          faces: [{ points: turned }] },
      ].map((fields, index) => {
        stickers.resetTracking();
        show(index, { faces: { ...tracking, ...fields } });
        return onNose();
      });
    });
    assert.deepEqual(colors, [GREEN, GREEN, GREEN]);
  });

  await t.test('masks come as bytes, floats, pictures or MediaPipe\'s classes', async () => {
    const found = await play({ within: 'person' }, async (app) => {
      const { stickers, show, onNose } = app;
      const confidenceMasks = [0, 1, 0].map((value) => (
        { width: 1, height: 1, getAsFloat32Array: () => Float32Array.of(value) }));
      const masks = [
        { width: 1, height: 1, data: Uint8Array.of(255) },
        new ImageData(Uint8ClampedArray.of(255, 0, 0, 0), 1),
        new ImageData(Uint8ClampedArray.of(255, 0, 0, 255), 1),
        app.maskFromMediaPipe({ confidenceMasks }, 2),
        app.maskFromMediaPipe({ confidenceMasks }),
        null,
      ];
      const greens =
        masks.map((mask, at) => (stickers.setMask('person', mask), show(at), onNose()[1]));
      return [...greens, stickers.nodeStatus(0, 1)];
    });
    assert.deepEqual(found, [255, 0, 255, 0, 255, 0, 'noMask']);
  });

  await t.test('photos, snapshots, overlays and video frames are drawn', async () => {
    const found = await play({ fadeIn: 1000 }, async ({ stickers, show, onNose, ...app }) => {
      [0, 200].forEach((timeMs) => show(timeMs));
      const snapshot = stickers.takeSnapshot();
      show(600);
      const photos = [snapshot, 'live', 'still'].map(
        (moment) => onNose(stickers.drawPhoto(app.black, app.tracking, { moment }))[1]);
      show(600, { picture: null });
      const overlay = onNose();
      show(1000);
      const frame =
        stickers.readVideoFrame({ format: 'I420', colorMatrix: 'bt709', videoRange: true });
      return { photos, overlay, luma: [frame[0], frame[app.y * 480 + app.x]], size: frame.length };
    });
    // BT.709's green is 16 + 219 · 0.7152.
    assert.deepEqual(found, {
      photos: [51, 153, 255], overlay: [0, 255, 0, 153], luma: [16, 173], size: 480 * 640 * 1.5,
    });
  });

  await t.test('a wrong call throws the reason', async () => {
    const messages = await play({}, async ({ stickers, tracking, refusal }) => [
      () => stickers.setProperty({ slot: 1, node: 0, key: 'size' }, 1),
      () => stickers.setSlot(8, null),
      () => stickers.update(undefined),
      () => stickers.submitFaces({ ...tracking, layout: 'dlib' }, 0),
      () => stickers.submitFaces({ ...tracking, layout: 'ibug68' }, 0),
      () => stickers.setEmotion('glee'),
      () => stickers.setMask('person', { width: 2, height: 2, data: Uint8Array.of(1) }),
      () => stickers.setPack('cat.zip'),
      () => (stickers.close(), stickers.update(0)),
    ].map(refusal));
    [/ratio/, /slot.* 8/, /time is undefined/, /ibug68/, /106/, /happiness/, /each pixel/, /bytes/,
     /closed/].forEach((words, index) => assert.match(messages[index], words));
    assert.ok(messages.every((message) => message.startsWith('argument: ')));
  });
});
