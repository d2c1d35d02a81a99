// The sticker packs that are on: one at a time or, with Stack, several.
import { STICKER_SLOT_COUNT } from './slots.js';
import { find, showProblem } from './ui.js';

/** @import { Slots } from './slots.js' */

export class Stack {
  #slots;
  #stacks = find('#stack', HTMLInputElement);
  /** @type {(HTMLButtonElement | null)[]} By slot: the pack that plays, and the one that will. */
  #playing = Array(STICKER_SLOT_COUNT).fill(null);
  #wanted = [...this.#playing];
  /** @type {Promise<unknown>[]} */
  #lastLoads = [];

  /** @param {Slots} slots */
  constructor(slots) {
    this.#slots = slots;
  }

  /**
   * Whether a press on this pack's button takes it off.
   * @param {HTMLButtonElement} button
   */
  takesOff(button) {
    return this.#stacks.checked && this.#wanted.includes(button);
  }

  /**
   * Gives the pack's description once it plays, or null.
   * @param {HTMLButtonElement} button
   * @param {string} fileName
   * @param {Blob} zip
   */
  async putOn(button, fileName, zip) {
    const isAlone = !this.#stacks.checked;
    const slot = isAlone ? 0 : this.#slotFor(button);
    if (slot < 0) {
      showProblem(`Up to ${STICKER_SLOT_COUNT} packs can be on at once. Take one off first.`);
      return null;
    }
    this.#wanted[slot] = button;
    this.#show();
    const load = this.#slots.load(slot, fileName, zip);
    this.#lastLoads[slot] = load;
    const pack = await load;
    if (pack) {
      this.#playing[slot] = this.#wanted[slot] = button;
      this.takeOff((other, index) => isAlone && index !== slot);
    } else if (this.#lastLoads[slot] === load) {
      this.#wanted[slot] = this.#playing[slot];
    }
    this.#show();
    return pack;
  }

  /** @param {(button: HTMLButtonElement, slot: number) => boolean} matches */
  takeOff(matches) {
    this.#wanted.forEach((button, slot) => {
      if (button && matches(button, slot)) {
        this.#slots.clear(slot);
        this.#playing[slot] = this.#wanted[slot] = null;
      }
    });
    this.#show();
  }

  /**
   * Its own, or one above the others, or any that is free; or -1.
   * @param {HTMLButtonElement} button
   */
  #slotFor(button) {
    const above = this.#wanted.findLastIndex(Boolean) + 1;
    const free = above < STICKER_SLOT_COUNT ? above : this.#wanted.indexOf(null);
    return this.#wanted.includes(button) ? this.#wanted.indexOf(button) : free;
  }

  #show() {
    for (const button of find('#packs', HTMLElement).querySelectorAll('button')) {
      const isOn = this.#playing.includes(button);
      button.ariaPressed = String(button.id === 'no-pack' ? !this.#playing.some(Boolean) : isOn);
      button.ariaBusy = String(!isOn && this.#wanted.includes(button));
    }
  }
}
