// The built page on a local server, a browser with a fake camera, and the native tool.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { after } from 'node:test';
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';
import { PNG } from 'pngjs';

const PATIENCE_MS = 180_000;

/** @param {string} path From the project's root. */
export const inProject = (path) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));

const scratch = mkdtempSync(join(tmpdir(), 'facesticker-web-'));
/** @param {string} name */
export const inScratch = (name) => join(scratch, name);

const server = spawn('python3', ['-u', '-m', 'http.server', '--bind', '127.0.0.1', '0'],
                     { cwd: inProject('build-web/site'), stdio: ['ignore', 'pipe', 'ignore'] });
const [greeting] = await once(createInterface(server.stdout), 'line');
const site = greeting.match(/http:[^)]+/)[0];

after(() => {
  server.kill();
  rmSync(scratch, { recursive: true });
});

/** @param {...string} words */
export function runTool(...words) {
  return execFileSync(process.env.FSK_TOOL, words, { encoding: 'utf8', maxBuffer: 2 ** 28 });
}

/** @param {...string} words Of `render`, less the output. */
export function renderNatively(...words) {
  runTool('render', ...words, '-o', inScratch('native.png'));
  return readPicture(inScratch('native.png'));
}

/** @param {string} path */
export const readPicture = (path) => PNG.sync.read(readFileSync(path));

/** @param {string} url Of a PNG, with its data. */
export const decodePicture = (url) => PNG.sync.read(Buffer.from(url.split(',')[1], 'base64'));

export const GREEN = [0, 255, 0, 255];

/**
 * Returns the path of a zip with one green square on the nose.
 * @param {string} fileName
 * @param {string} name
 * @param {object} [keys] Of its node.
 */
export function makeZip(fileName, name, keys = {}) {
  const square = new PNG({ width: 16, height: 16 });
  square.data.fill(Buffer.from(GREEN));
  const nodes =
    [{ dirname: 'square', facePos: 46, startIndex: 1, endIndex: 31, ratio: 0.5, ...keys }];
  mkdirSync(inScratch('pack/square'), { recursive: true });
  writeFileSync(inScratch('pack/square/square_000.png'), PNG.sync.write(square));
  writeFileSync(inScratch('pack/chime.wav'),
                readFileSync(inProject('assets/packs/party/chime.wav')));
  writeFileSync(inScratch('pack/config.json'), JSON.stringify({ name, nodes }));
  execFileSync('cmake', ['-E', 'tar', 'cf', fileName, '--format=zip', 'pack'],
               { cwd: inScratch('') });
  return inScratch(fileName);
}

/**
 * Lets the page fetch the files of other folders, each under /NAME/.
 * @param {import('playwright-core').Page} page
 * @param {Record<string, string>} folders
 */
export function serveFolders(page, folders) {
  return page.route((url) => url.pathname.split('/')[1] in folders, (route) => {
    const [, folder, ...rest] = new URL(route.request().url()).pathname.split('/');
    return route.fulfill({ path: [folders[folder], ...rest].join('/') });
  });
}

/**
 * Counts the pixels in which a colour differs by more than `levels` of 255.
 * @param {PNG} a
 * @param {PNG} b
 * @param {number} levels
 */
export function countDifferences(a, b, levels) {
  assert.deepEqual([a.width, a.height], [b.width, b.height]);
  let count = 0;
  for (let at = 0; at < a.data.length; at += 4) {
    count += [0, 1, 2].some((color) => Math.abs(a.data[at + color] - b.data[at + color]) > levels);
  }
  return count;
}

/** Runs before the page: keeps its WebGL contexts and its sounds where a test can see them. */
function spy() {
  window.contexts = new Set();
  for (const { prototype } of [HTMLCanvasElement, OffscreenCanvas]) {
    const { getContext } = prototype;
    prototype.getContext = function (kind, options) {
      const context = getContext.call(this, kind, options);
      if (context && kind.startsWith('webgl')) {
        window.contexts.add(context);
      }
      return context;
    };
  }
  window.soundsPlayed = [];
  const { play } = HTMLMediaElement.prototype;
  HTMLAudioElement.prototype.play = async function () {
    await play.call(this);
    window.soundsPlayed.push(this);
  };
}

/** Runs before the page. At the screen's rate, drawing in software would starve all else. */
function slowDownDrawing() {
  const request = requestAnimationFrame;
  window.requestAnimationFrame = (callback) => setTimeout(() => request(callback), 300);
}

/**
 * Opens the page for one test, which fails if the page throws or WebGL complains.
 * @param {import('node:test').TestContext} t
 * @param {{camera?: string, refuse?: boolean, flags?: string[], path?: string, prepare?: Function}}
 *     [options] `camera` is a picture or a video to film; without it, the machine has no camera.
 *     `prepare` gets the page before it loads.
 */
export async function openPage(t, options = {}) {
  const { camera, refuse = false, flags = [], path = '', prepare } = options;
  const args = ['--enable-unsafe-swiftshader', '--use-angle=swiftshader', '--disable-quic',
                '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
                `--use-fake-device-for-media-stream=device-count=${camera ? 1 : 0}`,
                refuse ? '--deny-permission-prompts' : '--use-fake-ui-for-media-stream', ...flags];
  if (camera) {
    // Few frames a second, to leave the tracker's cores some time for the test.
    execFileSync('ffmpeg', ['-v', 'error', '-y', '-i', camera, '-vf', 'tpad=stop=3:stop_mode=clone',
                            '-r', '2', '-pix_fmt', 'yuv420p', inScratch('camera.y4m')]);
    args.push(`--use-file-for-fake-video-capture=${inScratch('camera.y4m')}`);
  }
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args });
  const page = await browser.newPage({ viewport: { width: 1200, height: 800 } });
  page.setDefaultTimeout(PATIENCE_MS);

  const faults = [];
  page.on('pageerror', (error) => faults.push(error.stack ?? error.message));
  page.on('console', (message) => {
    if (/INVALID_|OUT_OF_MEMORY|Content Security Policy/.test(message.text())) {
      faults.push(message.text());
    }
  });
  t.after(async () => {
    await browser.close();
    assert.deepEqual(faults, []);
  });
  await page.addInitScript(spy);
  await page.addInitScript(slowDownDrawing);
  await prepare?.(page);
  await page.goto(site + path);
  return page;
}

/**
 * @param {import('playwright-core').Page} page
 * @param {string} name
 */
export function screenshot(page, name) {
  return page.screenshot({ path: inProject(`build-web/screenshots/${name}.png`) });
}

/**
 * Clicks in one step. Playwright's own click takes a dozen, and each may wait for the tracker.
 * @param {import('playwright-core').Page} page
 * @param {string} selector
 */
export function press(page, selector) {
  return page.evaluate((button) => document.querySelector(button).click(), selector);
}

/**
 * Clicks a button, and returns the path of the file that it downloads.
 * @param {import('playwright-core').Page} page
 * @param {string} selector
 */
export async function downloadWith(page, selector) {
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, selector)]);
  const path = inScratch(download.suggestedFilename());
  await download.saveAs(path);
  return path;
}

/**
 * Takes a photo in the booth, once a frame has been drawn.
 * @param {import('playwright-core').Page} page
 */
export async function takePhoto(page) {
  await page.evaluate(() => new Promise(requestAnimationFrame));
  return readPicture(await downloadWith(page, '#photo'));
}

/** @param {PNG} picture */
export function countGreen({ data }) {
  let count = 0;
  for (let at = 0; at < data.length; at += 4) {
    count += GREEN.every((level, color) => data[at + color] === level);
  }
  return count;
}

/**
 * A button that is pressed.
 * @param {import('playwright-core').Page} page
 * @param {string} name
 */
export const chosen = (page, name) =>
  page.getByRole('button', { name, exact: true, pressed: true });

/**
 * Takes photos until one passes, since a new pack shows only once its shaders are compiled.
 * @param {import('playwright-core').Page} page
 * @param {(photo: PNG) => boolean} passes
 */
export async function photoWhere(page, passes) {
  for (let tries = 0; tries < 40; tries++) {
    const photo = await takePhoto(page);
    if (passes(photo)) {
      return photo;
    }
  }
  await screenshot(page, 'failed');
  assert.fail(`no photo had ${passes}`);
}
