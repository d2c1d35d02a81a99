// The row of packs, and the ways to add one's own.
import { fetchFile } from './files.js';
import { explain, find, showProblem } from './ui.js';

/** @import { Facesticker, PackInfo } from './facesticker.js' */

// A zip is in memory three times while it opens, and WebAssembly's memory never shrinks.
const MAX_ZIP_MIB = 256;

export class Picker {
  #stickers;
  #onPlay;
  #none = find('#no-pack', HTMLButtonElement);
  /** @type {Map<string, HTMLButtonElement>} */
  #ownPacks = new Map();

  /**
   * @param {Facesticker} stickers
   * @param {(pack: PackInfo | null) => void} onPlay
   */
  constructor(stickers, onPlay) {
    this.#stickers = stickers;
    this.#onPlay = onPlay;
    this.#none.addEventListener('click', () => {
      stickers.clearPack();
      this.#select(this.#none, null);
    });
    this.#acceptFiles();
  }

  /** Lists the packs that were built with the page, and plays the first. */
  async addSamples() {
    /** @type {string[]} */
    const names = await (await fetchFile('packs.json')).json();
    const zips = await Promise.all(names.map(async (name) =>
      (await fetchFile(`packs/${encodeURIComponent(name)}`)).arrayBuffer()));
    for (const [index, name] of names.entries()) {
      try {
        const button = this.#makeButton(name, zips[index], this.#stickers.previewPack(zips[index]));
        find('#packs', HTMLElement).append(button);
        if (index === 0 && this.#ownPacks.size === 0) {
          button.click();
        }
      } catch (problem) {
        refuse(name, problem);
      }
    }
  }

  #acceptFiles() {
    const input = find('#file', HTMLInputElement);
    find('#open', HTMLButtonElement).addEventListener('click', () => input.click());
    input.addEventListener('change', async () => {
      await this.#addOwn([...input.files ?? []]);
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
    showProblem('');
    for (const file of files) {
      try {
        const zip = await readZip(file);
        const pack = this.#stickers.setPack(zip);
        const button = this.#makeButton(file.name, zip, pack);
        // An artist drops the same file after every edit.
        this.#ownPacks.get(file.name)?.remove();
        this.#ownPacks.set(file.name, button);
        this.#none.after(button);
        this.#select(button, pack);
      } catch (problem) {
        refuse(file.name, problem);
      }
    }
  }

  /**
   * @param {string} fileName
   * @param {ArrayBuffer} zip
   * @param {PackInfo} pack
   */
  #makeButton(fileName, zip, { name, icon }) {
    const copy = document.importNode(find('#pack', HTMLTemplateElement).content, true);
    const button = find('button', HTMLButtonElement, copy);
    button.title = name || fileName;
    find('.name', HTMLElement, button).textContent = button.title;
    if (icon) {
      const image = find('img', HTMLImageElement, button);
      image.src = URL.createObjectURL(icon);
      image.addEventListener('load', () => URL.revokeObjectURL(image.src));
    }
    button.addEventListener('click', () => {
      try {
        showProblem('');
        this.#select(button, this.#stickers.setPack(zip));
      } catch (problem) {
        refuse(fileName, problem);
      }
    });
    return button;
  }

  /**
   * @param {HTMLButtonElement} chosen
   * @param {PackInfo | null} pack
   */
  #select(chosen, pack) {
    for (const button of document.querySelectorAll('.pack')) {
      button.setAttribute('aria-pressed', String(button === chosen));
    }
    chosen.scrollIntoView({ block: 'nearest', inline: 'nearest' });
    this.#onPlay(pack);
  }
}

/** @param {File} file */
async function readZip(file) {
  if (file.size > MAX_ZIP_MIB * 2 ** 20) {
    throw new Error(`This page takes zips of up to ${MAX_ZIP_MIB} MiB.`);
  }
  return file.arrayBuffer().catch(() => {
    throw new Error('It could not be read. If it is a folder, zip it first.');
  });
}

/**
 * @param {string} fileName
 * @param {unknown} problem
 */
function refuse(fileName, problem) {
  showProblem(`${fileName} did not open.\n${explain(problem)}`);
}
