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

/** @param {string} id Of the one panel to show. */
export function showPanel(id) {
  for (const tab of document.querySelectorAll('[aria-controls]')) {
    const panel = find(`#${tab.getAttribute('aria-controls')}`, HTMLElement);
    panel.hidden = panel.id !== id;
    tab.ariaPressed = String(!panel.hidden);
  }
}

/**
 * Hides an element, and moves the keyboard's focus if it was within it.
 * @param {string} selector
 * @param {string} next
 */
function hide(selector, next) {
  const element = find(selector, HTMLElement);
  if (element.contains(document.activeElement)) {
    find(next, HTMLElement).focus();
  }
  element.hidden = true;
}

/**
 * Takes the picture's place, for when there is none.
 * @param {string} title
 * @param {string} text
 */
export function showNotice(title, text) {
  find('#notice h2', HTMLElement).textContent = title;
  find('#notice p', HTMLElement).textContent = text;
  find('#notice', HTMLElement).hidden = false;
  showStatus('');
  if (!document.activeElement?.matches('footer :enabled')) {
    find('#retry', HTMLElement).focus();
  }
}

/** @param {string} next What gets the focus. */
export function hideNotice(next) {
  hide('#notice', next);
}

/**
 * @param {string} text
 * @param {string} className
 */
function addMessage(text, className) {
  const list = find('#problem ul', HTMLElement);
  if (![...list.children].some((item) => item.textContent === text)) {
    list.append(Object.assign(document.createElement('li'), { textContent: text, className }));
  }
  find('#problem', HTMLElement).hidden = false;
}

/**
 * These two stay until they are dismissed or the visitor does something new, so that there is time
 * to fix the file that they name.
 * @param {string} text
 */
export function showProblem(text) {
  addMessage(text, 'error');
}

/** @param {string} text */
export function showWarning(text) {
  addMessage(text, 'warning');
}

export function clearProblems() {
  hide('#problem', '#open');
  find('#problem ul', HTMLElement).replaceChildren();
}

/** Lights each trigger's chip while it holds for any face. */
export class TriggerLights {
  /** @type {Map<string, Set<number>>} */
  #facesByTrigger = new Map();

  /** @param {import('./facesticker.js').PlayerEvent} event */
  handle({ type, name, face, slot }) {
    // Every slot reports them, each by its own pack's thresholds.
    if (slot !== 0 || (type !== 'triggerBegan' && type !== 'triggerEnded')) {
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
