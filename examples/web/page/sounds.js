// Plays the sounds that the player's events ask for.

/** @import { PlayerEvent, Sound } from './facesticker.js' */

export class SoundPlayer {
  /** @type {Map<number, Map<number, Sound>>} By slot: of the pack that plays, and the next. */
  #sounds = new Map();
  #nextSounds = new Map(this.#sounds);
  /** @type {Map<string, HTMLAudioElement>} */
  #voices = new Map();
  #muted = false;
  #onProblem;

  /** @param {(message: string) => void} onProblem */
  constructor(onProblem) {
    this.#onProblem = onProblem;
  }

  get muted() {
    return this.#muted;
  }

  set muted(muted) {
    this.#muted = muted;
    for (const audio of this.#voices.values()) {
      audio.muted = muted;
    }
  }

  /**
   * Silences the slot's last pack.
   * @param {number} slot
   * @param {Map<number, Sound>} sounds The next one's.
   */
  load(slot, sounds) {
    for (const voice of this.#voices.keys()) {
      if (voice.startsWith(`${slot}:`)) {
        this.#stop(voice);
      }
    }
    this.#sounds.delete(slot);
    this.#nextSounds.set(slot, sounds);
  }

  /** @param {PlayerEvent} event */
  handle({ type, slot, result, face }) {
    const sound = this.#sounds.get(slot)?.get(result);
    const voice = `${slot}: ${result} on ${face}`;
    if (type === 'packStarted') {
      this.#sounds.set(slot, this.#nextSounds.get(slot) ?? new Map());
    } else if (type === 'soundStop') {
      this.#stop(voice);
    } else if (type === 'soundStart' && sound) {
      this.#stop(voice);
      this.#start(voice, sound);
    }
  }

  /**
   * @param {string} voice
   * @param {Sound} sound
   */
  #start(voice, { file, loops }) {
    const audio = new Audio(URL.createObjectURL(file));
    audio.loop = loops;
    audio.muted = this.#muted;
    audio.addEventListener('ended', () => this.#stop(voice));
    this.#voices.set(voice, audio);
    audio.play().catch((/** @type {DOMException} */ problem) => {
      // Other errors are normal: it was stopped at once, or the page has not been touched yet.
      if (problem.name === 'NotSupportedError') {
        this.#onProblem(`This browser cannot play ${file.name}. Try WAV or MP3.`);
      }
    });
  }

  /** @param {string} voice */
  #stop(voice) {
    const audio = this.#voices.get(voice);
    if (audio) {
      audio.pause();
      URL.revokeObjectURL(audio.src);
      this.#voices.delete(voice);
    }
  }
}
