// MediaPipe Selfie Segmentation, which gives the mask `person`.
import { maskFromMediaPipe } from './facesticker.js';
import { loadSolution } from './solution.js';
import { explain, showProblem } from './ui.js';

/** @import { Facesticker } from './facesticker.js' */

/** It loads beside the tracking loop, and a failure leaves that running. */
export class Segmenter {
  #stickers;
  /** @type {import('@mediapipe/selfie_segmentation').SelfieSegmentation | null} */
  #solution = null;
  /** @type {'idle' | 'starting' | 'running' | 'failed'} */
  state = 'idle';

  /** @param {Facesticker} stickers */
  constructor(stickers) {
    this.#stickers = stickers;
  }

  /** @param {HTMLVideoElement} video */
  async segment(video) {
    if (this.state === 'idle') {
      this.#start();
    }
    await this.#solution?.send({ image: video }).catch((problem) => this.#fail(problem));
  }

  /** After a failure, the next frame tries again. */
  retry() {
    this.state = this.state === 'failed' ? 'idle' : this.state;
  }

  /** Its WebGL context does not come back by itself. */
  restart() {
    this.#solution = null;
    this.state = 'idle';
  }

  async #start() {
    this.state = 'starting';
    try {
      this.#solution = await loadSolution(
        'selfie_segmentation', ['.tflite'], () => SelfieSegmentation, { modelSelection: 0 });
      this.#solution.onResults((results) => {
        this.#stickers.setMask('person', maskFromMediaPipe(results));
        this.state = 'running';
      });
    } catch (problem) {
      this.#fail(problem);
    }
  }

  /** @param {unknown} problem */
  #fail(problem) {
    this.#solution = null;
    this.state = 'failed';
    this.#stickers.setMask('person', null);
    if (!this.#stickers.contextLost) {
      showProblem(`You cannot be told from the background. Choose it again to retry.\n${
        explain(problem)}`);
    }
  }
}
