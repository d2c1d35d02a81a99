// The parts of index.html that show messages. Whatever they are given is shown as text.

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} [parent]
 */
export function find(selector, type, parent = document) {
  const element = parent.querySelector(selector);
  if (!(element instanceof type)) {
    throw new Error(`the page has no ${type.name} at ${selector}`);
  }
  return element;
}

/** @param {unknown} problem Anything that was thrown. */
export function explain(problem) {
  return problem instanceof Error ? problem.message : String(problem);
}

/** @param {string} text */
export function showStatus(text) {
  const status = find('#status', HTMLElement);
  // A screen reader speaks at every change.
  if (status.textContent !== text) {
    status.textContent = text;
  }
}

/**
 * Covers the picture, for when there is none.
 * @param {string} title
 * @param {string} text
 */
export function showNotice(title, text) {
  find('#notice h2', HTMLElement).textContent = title;
  find('#notice p', HTMLElement).textContent = text;
  find('#notice', HTMLElement).hidden = false;
  showStatus('');
}

export function hideNotice() {
  find('#notice', HTMLElement).hidden = true;
}

/**
 * Stays until it is dismissed, so that there is time to fix the file that it names.
 * @param {string} text Empty to hide it.
 */
export function showProblem(text) {
  find('#problem p', HTMLElement).textContent = text;
  find('#problem', HTMLElement).hidden = !text;
}

/** Lights each trigger's chip while it holds for any face, and counts the faces. */
export class TriggerLights {
  /** @type {Map<string, Set<number>>} */
  #facesByTrigger = new Map();

  get faceCount() {
    return this.#facesByTrigger.get('faceFound')?.size ?? 0;
  }

  /** @param {import('./facesticker.js').PlayerEvent} event */
  handle({ type, name, face }) {
    if (type !== 'triggerBegan' && type !== 'triggerEnded') {
      return;
    }
    const faces = this.#facesByTrigger.get(name) ?? new Set();
    this.#facesByTrigger.set(name, faces);
    // A tap belongs to no face, and has no end.
    if (type === 'triggerBegan' && face >= 0) {
      faces.add(face);
    } else {
      faces.delete(face);
    }
    const chip = document.querySelector(`[data-trigger="${CSS.escape(name)}"]`);
    chip?.classList.toggle('lit', faces.size > 0);
    // Animate it, so that even a very short trigger is visible.
    chip?.animate([{ offset: 0, background: 'var(--accent)', color: 'var(--on-accent)' }],
                  { duration: 700, easing: 'ease-in' });
  }
}
