// Starts the page and connects its buttons.
import { connectBackgrounds } from './background.js';
import { connectBeauty } from './beauty.js';
import { CameraApp } from './camera_app.js';
import { Facesticker } from './facesticker.js';
import { fetchFile } from './files.js';
import { Picker } from './picker.js';
import { Segmenter } from './segmenter.js';
import { Slots } from './slots.js';
import { SoundPlayer } from './sounds.js';
import { clearProblems, explain, find, showNotice, showPanel, showProblem } from './ui.js';

/**
 * @param {string} selector
 * @param {(button: HTMLButtonElement) => unknown} action
 */
function onClick(selector, action) {
  const button = find(selector, HTMLButtonElement);
  button.addEventListener('click', () => action(button));
}

async function start() {
  const wasmUrl = URL.createObjectURL(await fetchFile('wasm.wasm'));
  const stickers = await Facesticker.create(find('canvas', HTMLCanvasElement), { wasmUrl });
  URL.revokeObjectURL(wasmUrl);
  const sounds = new SoundPlayer(showProblem);
  const segmenter = new Segmenter(stickers);
  const slots = new Slots(stickers, sounds, () => segmenter.retry());
  const app = new CameraApp(stickers, slots, segmenter, sounds);
  const picker = new Picker(stickers, slots);
  connectBeauty(stickers, slots);
  connectBackgrounds(stickers, slots);

  onClick('#tap', () => stickers.fire('tap'));
  onClick('#photo', () => app.takePhoto());
  onClick('#record', () => app.toggleRecording());
  onClick('#retry', () => app.use('camera'));
  onClick('#use-camera', () => app.use('camera'));
  onClick('#use-sample', () => app.use('sample clip'));
  onClick('#play-sample', () => app.use('sample clip'));
  onClick('#dismiss', clearProblems);
  onClick('#mute', (button) => {
    sounds.muted = !sounds.muted;
    button.ariaPressed = String(sounds.muted);
  });
  for (const panel of ['packs', 'beauty', 'backgrounds']) {
    onClick(`[aria-controls="${panel}"]`, () => showPanel(panel));
  }

  app.use('camera');
  await picker.addSamples().catch((problem) => showProblem(explain(problem)));
}

start().catch((problem) => {
  showNotice('The page could not start', explain(problem));
  document.body.classList.add('broken');
});
