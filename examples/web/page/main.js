// Starts the page and connects its buttons.
import { CameraApp } from './camera_app.js';
import { Facesticker } from './facesticker.js';
import { Picker } from './picker.js';
import { SoundPlayer } from './sounds.js';
import { explain, find, showNotice, showProblem } from './ui.js';

/**
 * @param {string} selector
 * @param {(button: HTMLButtonElement) => unknown} action
 */
function onClick(selector, action) {
  const button = find(selector, HTMLButtonElement);
  button.addEventListener('click', () => action(button));
}

async function start() {
  const canvas = find('canvas', HTMLCanvasElement);
  const stickers = await Facesticker.create(canvas);
  const sounds = new SoundPlayer(showProblem);
  const app = new CameraApp(canvas, stickers, sounds);
  const picker = new Picker(stickers, (pack) => sounds.load(pack?.sounds ?? new Map()));

  onClick('#tap', () => stickers.fire('tap'));
  onClick('#photo', () => app.takePhoto());
  onClick('#record', () => app.toggleRecording());
  onClick('#retry', () => app.useCamera());
  onClick('#use-camera', () => app.useCamera());
  onClick('#use-sample', () => app.useSampleClip());
  onClick('#play-sample', () => app.useSampleClip());
  onClick('#dismiss', () => showProblem(''));
  onClick('#mute', (button) => {
    sounds.muted = !sounds.muted;
    button.setAttribute('aria-pressed', String(sounds.muted));
  });

  app.useCamera();
  await picker.addSamples().catch((problem) => showProblem(explain(problem)));
}

start().catch((problem) => {
  showNotice('The page could not start', explain(problem));
  document.body.classList.add('broken');
});
