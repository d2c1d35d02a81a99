// Starts the page and connects its buttons.
import { Booth } from './booth.js';
import { Facesticker } from './facesticker.js';
import { Picker } from './picker.js';
import { Speaker } from './speaker.js';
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
  const speaker = new Speaker(showProblem);
  const booth = new Booth(canvas, stickers, speaker);
  const picker = new Picker(stickers, (pack) => speaker.load(pack?.sounds ?? new Map()));

  onClick('#tap', () => stickers.fire('tap'));
  onClick('#photo', () => booth.takePhoto());
  onClick('#record', () => booth.toggleRecording());
  onClick('#retry', () => booth.useCamera());
  onClick('#use-camera', () => booth.useCamera());
  onClick('#use-sample', () => booth.useSampleClip());
  onClick('#play-sample', () => booth.useSampleClip());
  onClick('#dismiss', () => showProblem(''));
  onClick('#mute', (button) => {
    speaker.muted = !speaker.muted;
    button.setAttribute('aria-pressed', String(speaker.muted));
  });

  booth.useCamera();
  await picker.addSamples().catch((problem) => showProblem(explain(problem)));
}

start().catch((problem) => {
  showNotice('The page could not start', explain(problem));
  document.body.classList.add('broken');
});
