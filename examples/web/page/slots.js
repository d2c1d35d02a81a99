// Which pack plays in which slot, and what each needs from the page.
import { StickerError } from './facesticker.js';
import { explain, showProblem, showWarning } from './ui.js';

/** @import { Facesticker, PackInfo } from './facesticker.js' */
/** @import { SoundPlayer } from './sounds.js' */

// Effects on the picture lie under all stickers, whatever their slot.
export const STICKER_SLOT_COUNT = 6;
export const BEAUTY_SLOT = 6;
export const BACKGROUND_SLOT = 7;

const MAX_LINES = 12;

/** @param {string[]} lines */
function shorten(lines) {
  const more = lines.length - MAX_LINES;
  const rest = more > 0 ? [`… and ${more} more, which "facesticker check" lists`] : [];
  return [...lines.slice(0, MAX_LINES), ...rest].join('\n');
}

/**
 * @param {string} fileName
 * @param {unknown} problem
 */
export function refuse(fileName, problem) {
  const all = problem instanceof StickerError ? problem.problems : [];
  showProblem(`${fileName} did not open.\n${all.length > 0 ? shorten(all) : explain(problem)}`);
}

export class Slots {
  #stickers;
  #sounds;
  #onLoad;
  /** @type {Map<number, PackInfo>} */
  #packs = new Map();

  /**
   * @param {Facesticker} stickers
   * @param {SoundPlayer} sounds
   * @param {() => void} onLoad
   */
  constructor(stickers, sounds, onLoad) {
    this.#stickers = stickers;
    this.#sounds = sounds;
    this.#onLoad = onLoad;
  }

  get needsPerson() {
    return [...this.#packs.values()].some(({ needs }) => needs.masks.includes('person'));
  }

  /**
   * Gives null if the pack is refused, which is then shown, or if a later choice replaces it.
   * @param {number} slot
   * @param {string} fileName
   * @param {Blob} zip
   */
  async load(slot, fileName, zip) {
    try {
      const pack = await this.#stickers.loadSlot(slot, zip);
      this.#packs.set(slot, pack);
      this.#sounds.load(slot, pack.sounds);
      this.#onLoad();
      if (pack.warnings.length > 0) {
        showWarning(`${fileName} plays, with warnings.\n${shorten(pack.warnings)}`);
      }
      return pack;
    } catch (problem) {
      if (!(problem instanceof DOMException && problem.name === 'AbortError')) {
        refuse(fileName, problem);
      }
      return null;
    }
  }

  /** @param {number} slot */
  clear(slot) {
    this.#stickers.setSlot(slot, null);
    this.#packs.delete(slot);
    this.#sounds.load(slot, new Map());
  }
}
