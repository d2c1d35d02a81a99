// The row of sticker packs, and the ways to add one's own.
import { fetchFile } from './files.js';
import { refuse } from './slots.js';
import { Stack } from './stack.js';
import { clearProblems, find, showPanel } from './ui.js';

/** @import { Facesticker, PackInfo } from './facesticker.js' */
/** @import { Slots } from './slots.js' */

// A zip is in memory three times while it opens, and WebAssembly's memory never shrinks.
const MAX_ZIP_MIB = 256;
const FIRST_SAMPLE = 'bunny.zip';

export class Picker {
  #stickers;
  #stack;
  #none = find('#no-pack', HTMLButtonElement);
  /** @type {Map<string, HTMLButtonElement>} */
  #ownPacks = new Map();
  #hasChosen = false;

  /**
   * @param {Facesticker} stickers
   * @param {Slots} slots
   */
  constructor(stickers, slots) {
    this.#stickers = stickers;
    this.#stack = new Stack(slots);
    this.#none.addEventListener('click', () => {
      this.#startChoice();
      this.#stack.takeOff(() => true);
    });
    this.#acceptFiles();
  }

  /** Lists the packs that were built with the page, each as it arrives. */
  async addSamples() {
    /** @type {string[]} */
    const names = JSON.parse(await (await fetchFile('packs.json')).text());
    await Promise.all(names.map(async (name) => {
      const button = makeButton();
      button.hidden = true; // It keeps its place in the row.
      find('#packs', HTMLElement).append(button);
      try {
        const zip = await fetchFile(`packs/${encodeURIComponent(name)}`);
        this.#connect(button, name, zip, this.#stickers.previewPack(await zip.arrayBuffer()));
        if (name === FIRST_SAMPLE && !this.#hasChosen) {
          await this.#stack.putOn(button, name, zip);
        }
      } catch (problem) {
        button.remove();
        refuse(name, problem);
      }
    }));
  }

  #startChoice() {
    this.#hasChosen = true;
    clearProblems();
  }

  #acceptFiles() {
    const input = find('#file', HTMLInputElement);
    find('#open', HTMLButtonElement).addEventListener('click', () => input.click());
    input.addEventListener('change', () => {
      this.#addOwn([...input.files ?? []]);
      input.value = ''; // So that the same file can be chosen again, after an edit.
    });

    const overlay = find('#drop', HTMLElement);
    addEventListener('dragenter', (event) => {
      overlay.hidden = !event.dataTransfer?.types.includes('Files');
    });
    overlay.addEventListener('dragleave', () => {
      overlay.hidden = true;
    });
    addEventListener('dragover', (event) => event.preventDefault());
    addEventListener('drop', (event) => {
      event.preventDefault();
      overlay.hidden = true;
      this.#addOwn([...event.dataTransfer?.files ?? []]);
    });
  }

  /** @param {File[]} files */
  async #addOwn(files) {
    if (files.length > 0) {
      this.#startChoice();
      showPanel('packs');
    }
    for (const file of files) {
      const zip = await readZip(file).catch((problem) => refuse(file.name, problem));
      // An artist drops the same file after every edit.
      const button = this.#ownPacks.get(file.name) ?? makeButton();
      this.#none.after(button);
      button.hidden = !this.#ownPacks.has(file.name);
      const pack = zip && await this.#stack.putOn(button, file.name, zip);
      if (pack) {
        this.#ownPacks.set(file.name, button);
        this.#connect(button, file.name, zip, pack);
        button.scrollIntoView({ block: 'nearest', inline: 'nearest' });
      } else if (button.hidden) {
        button.remove();
      }
    }
  }

  /**
   * @param {HTMLButtonElement} button
   * @param {string} fileName
   * @param {Blob} zip
   * @param {PackInfo} pack
   */
  #connect(button, fileName, zip, { name, icon }) {
    button.hidden = false;
    button.title = name || fileName;
    find('.name', HTMLElement, button).textContent = button.title;
    const image = find('img', HTMLImageElement, button);
    image.src = icon ? URL.createObjectURL(icon) : 'icon.svg';
    image.onload = () => URL.revokeObjectURL(image.src);
    button.onclick = () => {
      this.#startChoice();
      if (this.#stack.takesOff(button)) {
        this.#stack.takeOff((other) => other === button);
      } else {
        this.#stack.putOn(button, fileName, zip);
      }
    };
  }
}

function makeButton() {
  const copy = document.importNode(find('#pack', HTMLTemplateElement).content, true);
  return find('button', HTMLButtonElement, copy);
}

/**
 * Copies it, since a file that is edited later can no longer be read.
 * @param {File} file
 */
async function readZip(file) {
  if (file.size > MAX_ZIP_MIB * 2 ** 20) {
    throw new Error(`This page takes zips of up to ${MAX_ZIP_MIB} MiB.`);
  }
  return new Blob([await file.arrayBuffer().catch(() => {
    throw new Error('It could not be read. If it is a folder, zip it first.');
  })]);
}
