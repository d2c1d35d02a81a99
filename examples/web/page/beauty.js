// The beauty sliders. Each sets the property that its element names, in packs/beauty.
import { fetchFile } from './files.js';
import { BEAUTY_SLOT, refuse } from './slots.js';
import { find } from './ui.js';

/**
 * @param {import('./facesticker.js').Facesticker} stickers
 * @param {import('./slots.js').Slots} slots
 */
export function connectBeauty(stickers, slots) {
  const panel = find('#beauty', HTMLFormElement);
  /** @type {Promise<unknown> | null} The pack is loaded when a slider first moves. */
  let loaded = null;

  async function apply() {
    loaded ??= fetchFile('panels/beauty.zip').then(
      (zip) => slots.load(BEAUTY_SLOT, 'beauty.zip', zip),
      (problem) => refuse('beauty.zip', problem));
    if (!await loaded) {
      loaded = null;
      return;
    }
    for (const { dataset: { node = '', key = '' }, valueAsNumber } of
      panel.querySelectorAll('input')) {
      stickers.setProperty({ slot: BEAUTY_SLOT, node, key }, valueAsNumber);
    }
  }

  panel.addEventListener('input', apply);
  // The sliders are reset after the event.
  panel.addEventListener('reset', () => setTimeout(apply));
}
