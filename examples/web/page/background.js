// The backgrounds: a blur, a picture of ours, or the visitor's own.
import { fetchFile } from './files.js';
import { BACKGROUND_SLOT } from './slots.js';
import { clearProblems, explain, find, showProblem } from './ui.js';

/**
 * @param {import('./facesticker.js').Facesticker} stickers
 * @param {import('./slots.js').Slots} slots
 */
export function connectBackgrounds(stickers, slots) {
  const buttons = [...find('#backgrounds', HTMLElement).querySelectorAll('button')];
  const input = find('#picture', HTMLInputElement);
  const node = { slot: BACKGROUND_SLOT, node: 0 };
  let latestChoice = 0;

  /**
   * @param {HTMLButtonElement} chosen
   * @param {File} [file]
   */
  async function choose(chosen, file) {
    const choice = ++latestChoice;
    const { pack, blur, picture } = chosen.dataset;
    clearProblems();
    if (pack) {
      const source = file ?? (picture ? await fetchFile(picture) : null);
      const bitmap = source && await createImageBitmap(source).catch(() => {
        throw new Error(`${file?.name ?? picture} is not a picture that this browser reads.`);
      });
      const zip = await fetchFile(`panels/${pack}`);
      if (choice !== latestChoice || !await slots.load(BACKGROUND_SLOT, pack, zip)) {
        return;
      }
      if (bitmap) {
        stickers.setPicture({ ...node, key: 'picture' }, bitmap, { fill: true });
        bitmap.close();
      } else {
        stickers.setProperty({ ...node, key: 'blur' }, Number(blur));
      }
    } else {
      slots.clear(BACKGROUND_SLOT);
    }
    for (const button of buttons) {
      button.ariaPressed = String(button === chosen);
    }
  }

  /** @param {unknown} problem */
  const report = (problem) => showProblem(explain(problem));
  const own = find('#own-picture', HTMLButtonElement);
  for (const button of buttons) {
    button.addEventListener(
      'click', () => (button === own ? input.click() : choose(button).catch(report)));
  }
  input.addEventListener('change', () => {
    for (const file of input.files ?? []) {
      choose(own, file).catch(report);
    }
    input.value = '';
  });
}
