// Metal and glass against three.js, with the same environment, camera and tone mapping.
import assert from 'node:assert/strict';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { test } from 'node:test';
import { PNG } from 'pngjs';
import { decodePicture, inProject, inScratch, openPage, renderNatively, runTool, serveFolders }
  from './harness.js';

const track = inProject('assets/face.json');
const shared = inProject('../shared/data/art/models');
const MODELS = {
  spheres: `${shared}/MetalRoughSpheresNoTextures.glb`,
  earring: `${shared}/EarringJade/scene.gltf`,
  sunglasses: inProject('assets/packs/sunglasses/sunglasses/sunglasses.glb'),
  glasses: inProject('assets/packs/glasses/glasses/glasses.glb'),
};

/** A blue sky over a brown floor, with a warm window and a small lamp, as a Radiance file. */
function makeEnvironment() {
  const [width, height] = [512, 256];
  const texels = [];
  for (let at = 0; at < width * height; at++) {
    const [u, v] = [(at % width + 0.5) / width, (Math.floor(at / width) + 0.5) / height];
    const window = Math.abs(u - 0.62) < 0.05 && Math.abs(v - 0.36) < 0.08;
    const lamp = Math.hypot(2 * (u - 0.93), v - 0.3) < 0.04;
    const room = v < 0.55 ? [0.3 + v, 0.45 + v, 0.9] : [0.22, 0.15, 0.1];
    const light = window ? [7, 6, 4.5] : lamp ? [20, 24, 24] : room;
    const exponent = Math.floor(Math.log2(Math.max(...light))) + 1;
    texels.push(...light.map((value) => value * 2 ** (8 - exponent)), exponent + 128);
  }
  const header = `#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y ${height} +X ${width}\n`;
  return Buffer.concat([Buffer.from(header), Buffer.from(texels)]);
}

/** Makes a pack of a model that nearly faces the viewer, and returns its node. */
function makePack(name, model) {
  const pack = inScratch(name);
  const ratio = name === 'earring' ? '0.4' : '1.6';
  runTool('new', model, '--place', 'nose', '--ratio', ratio, '-o', pack);
  runTool('import', inScratch('room.hdr'), '-o', `${pack}/room.png`);
  const [fitted] = JSON.parse(readFileSync(`${pack}/config.json`, 'utf8')).nodes;
  const node =
    { ...fitted, facePos: 43, followYaw: false, followPitch: false, rotation: [0, 12, 0] };
  writeFileSync(`${pack}/config.json`, JSON.stringify(
    { occluder: false, lighting: { environment: 'room.png' }, nodes: [node] }));
  return node;
}

/** Where the anchor is, and how many pixels a metre has there: from a card of 10 cm. */
function measureFace() {
  const pack = inScratch('card');
  mkdirSync(`${pack}/m`, { recursive: true });
  const corners = Buffer.from(new Float32Array([0, 0, 0, 0.1, 0, 0, 0, 0.1, 0]).buffer);
  writeFileSync(`${pack}/m/card.gltf`, JSON.stringify({
    asset: { version: '2.0' }, nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    accessors: [{ bufferView: 0, componentType: 5126, type: 'VEC3', count: 3 }],
    bufferViews: [{ buffer: 0, byteLength: 36 }],
    buffers: [{ byteLength: 36, uri: `data:;base64,${corners.toString('base64')}` }],
  }));
  writeFileSync(`${pack}/config.json`, JSON.stringify({ nodes: [
    { type: '3dModel', dirname: 'm', model: 'card.gltf', facePos: 43, followYaw: false,
      followPitch: false }] }));
  const [, , [left, bottom], [right]] =
    JSON.parse(runTool('place', pack, '--track', track)).quads[0].corners;
  return { x: left, y: bottom, pixelsPerMetre: (right - left) / 0.1 };
}

/** In the page: returns the picture without the model, and with it. */
async function drawReference({ name, node, face, width, height }) {
  const THREE = await import('three');
  const { GLTFLoader } = await import('/three/examples/jsm/loaders/GLTFLoader.js');
  const { HDRLoader } = await import('/three/examples/jsm/loaders/HDRLoader.js');
  const renderer = new THREE.WebGLRenderer({ antialias: true, preserveDrawingBuffer: true });
  renderer.setSize(width, height);
  renderer.toneMapping = THREE.NeutralToneMapping;

  // The pack format's eye is one and a half picture heights in front of the anchor.
  const distance = 1.5 * height / face.pixelsPerMetre;
  const camera = new THREE.PerspectiveCamera(2 * Math.atan(1 / 3) * 180 / Math.PI, width / height,
                                             distance / 4, distance * 4);
  camera.position.z = distance;
  camera.setViewOffset(width, height, width / 2 - face.x, height / 2 - face.y, width, height);

  const scene = new THREE.Scene();
  scene.environment = await new HDRLoader().loadAsync('/scratch/room.hdr');
  scene.environment.mapping = THREE.EquirectangularReflectionMapping;
  const wall = new THREE.Mesh(new THREE.PlaneGeometry(9, 9),
                              new THREE.MeshBasicMaterial({ color: '#b89c8c' }));
  scene.add(wall.translateZ(-0.4));
  renderer.render(scene, camera);
  const empty = renderer.domElement.toDataURL();

  const model = (await new GLTFLoader().loadAsync(`/scratch/${name}/nose/model.glb`)).scene;
  model.scale.setScalar(node.ratio);
  model.position.set(node.offsetX, node.offsetY, node.offsetZ);
  model.rotation.y = node.rotation[1] * Math.PI / 180;
  renderer.render(scene.add(model), camera);
  return [empty, renderer.domElement.toDataURL()];
}

async function openReferencePage(t) {
  const page = await openPage(t, { path: 'packs.json' });
  await serveFolders(
    page, { three: inProject('tests/platform/web/node_modules/three'), scratch: inScratch('') });
  await page.route(/reference$/, (route) => route.fulfill({
    contentType: 'text/html',
    body: '<script type="importmap">' +
      '{"imports": {"three": "/three/build/three.module.js"}}</script>',
  }));
  await page.goto(new URL('reference', page.url()).href);
  return page;
}

async function compare(t, page, face, name) {
  const node = makePack(name, MODELS[name]);
  const { width, height } = JSON.parse(readFileSync(track, 'utf8'));
  const scene = { name, node, face, width, height };
  const [empty, reference] = (await page.evaluate(drawReference, scene)).map(decodePicture);
  writeFileSync(inScratch('empty.png'), PNG.sync.write(empty));
  const ours = renderNatively(inScratch(name), '--track', track, '--input', inScratch('empty.png'));
  const cover = renderNatively(inScratch(name), '--track', track);
  let [sum, count] = [0, 0];
  for (let at = 0; at < ours.data.length; at++) {
    if (at % 4 < 3 && cover.data[at | 3] > 0) {
      sum += Math.abs(ours.data[at] - reference.data[at]);
      count++;
    }
  }
  mkdirSync(inProject('build-web/screenshots'), { recursive: true });
  writeFileSync(inProject(`build-web/screenshots/${name}-ours.png`), PNG.sync.write(ours));
  writeFileSync(inProject(`build-web/screenshots/${name}-three.png`), PNG.sync.write(reference));
  t.diagnostic(`the mean difference is ${(sum / count).toFixed(2)} over ${count / 3} pixels`);
  assert.ok(count / 3 > 5000);
  assert.ok(sum / count < 8);
}

test('models look as in three.js', async (t) => {
  writeFileSync(inScratch('room.hdr'), makeEnvironment());
  const page = await openReferencePage(t);
  const face = measureFace();
  for (const [name, path] of Object.entries(MODELS)) {
    await t.test(name, { skip: !existsSync(path) && 'no shared data' },
                 (step) => compare(step, page, face, name));
  }
});
