// The two loops of a camera app. One tracks as often as it can; the other draws at the screen's
// rate, with the latest tracker result.
import { download } from './files.js';
import { Recording } from './recording.js';
import { openCamera, openSampleClip } from './sources.js';
import {
  TriggerLights, clearProblems, explain, find, hideNotice, showNotice, showProblem, showStatus,
} from './ui.js';

/** @import { Facesticker, Tracking } from './facesticker.js' */
/** @import { Segmenter } from './segmenter.js' */
/** @import { Slots } from './slots.js' */
/** @import { Source } from './sources.js' */
/** @import { SoundPlayer } from './sounds.js' */

const SOURCE_BUTTONS = { 'camera': '#use-camera', 'sample clip': '#use-sample' };

/**
 * @param {HTMLVideoElement} video
 * @returns {Promise<{timeMs: number, videoTimeMs: number}>}
 */
function nextFrame(video) {
  return new Promise((resolve) => {
    video.requestVideoFrameCallback((timeMs, { mediaTime }) => {
      resolve({ timeMs, videoTimeMs: mediaTime * 1000 });
    });
  });
}

/**
 * Face Mesh runs on the page's thread. Where it is slow, as without a GPU, tracking each frame
 * would leave no time for the buttons.
 * @param {number} trackingMs How long the last frame took.
 */
async function pauseAfter(trackingMs) {
  if (trackingMs > 200) {
    await new Promise((resolve) => setTimeout(resolve, Math.min(trackingMs / 2, 1000)));
  }
}

/** @param {HTMLVideoElement} video */
function hasFrame(video) {
  return video.readyState >= video.HAVE_CURRENT_DATA;
}

/** @param {number} count */
function describeFaces(count) {
  return ['Looking for a face', '1 face'][count] ?? `${count} faces`;
}

export class CameraApp {
  #stickers;
  #slots;
  #segmenter;
  #sounds;
  #lights = new TriggerLights();
  /** The source that plays or is being opened, or none. */
  #sourceName = '';
  /** @type {Source | null} */
  #source = null;
  /** Ends the opening of a source, or its tracking loop. */
  #work = new AbortController();
  #hasTrackerResult = false;
  #wantsPhoto = false;
  /** @type {Recording | null} */
  #recording = null;

  /**
   * @param {Facesticker} stickers
   * @param {Slots} slots
   * @param {Segmenter} segmenter
   * @param {SoundPlayer} sounds
   */
  constructor(stickers, slots, segmenter, sounds) {
    this.#stickers = stickers;
    this.#slots = slots;
    this.#segmenter = segmenter;
    this.#sounds = sounds;
    stickers.canvas.addEventListener('webglcontextrestored', () => {
      segmenter.restart();
      if (this.#source) {
        this.#source.restart();
        this.#follow(this.#source);
      }
    });
    // A hidden tab gets no animation frames, so its sounds must be stopped now.
    document.addEventListener('visibilitychange', () => this.#update(performance.now()));
    addEventListener('beforeunload', (event) => {
      if (this.#recording?.frameCount) {
        event.preventDefault();
      }
    });
    requestAnimationFrame((timeMs) => this.#animate(timeMs));
  }

  /** @param {keyof typeof SOURCE_BUTTONS} name */
  async use(name) {
    if (name === this.#sourceName) {
      return;
    }
    clearProblems();
    this.#stop(name);
    hideNotice(SOURCE_BUTTONS[name]);
    showStatus(`Waiting for the ${name}…`);
    const { signal } = this.#work;
    const onEnded = () => this.#fail('The camera has stopped', 'Is it connected and allowed?');
    try {
      const source = await (name === 'camera' ? openCamera(onEnded) : openSampleClip());
      if (signal.aborted) {
        source.stop();
        return;
      }
      this.#source = source;
      this.#showSource();
      this.#follow(source);
    } catch (problem) {
      if (!signal.aborted) {
        this.#fail(`No ${name}`, explain(problem));
      }
    }
  }

  takePhoto() {
    clearProblems();
    if (this.#stickers.contextLost) {
      showProblem('There is no picture to save just now.');
      return;
    }
    // A clip has no frame while it starts again. The photo is then of the next one.
    this.#wantsPhoto = true;
    this.#draw();
  }

  toggleRecording() {
    clearProblems();
    if (this.#recording) {
      this.#saveRecording();
    } else {
      this.#recording = new Recording();
      this.#showRecording();
    }
  }

  #saveRecording() {
    if (this.#recording?.frameCount) {
      download(this.#recording.toBlob(), 'track.json');
    } else if (this.#recording) {
      showProblem('Nothing was recorded, since the tracker had given no result yet.');
    }
    this.#recording = null;
    this.#showRecording();
  }

  #renewWork() {
    this.#work.abort();
    this.#work = new AbortController();
    this.#hasTrackerResult = false;
    return this.#work.signal;
  }

  #stop(nextName = '') {
    this.#saveRecording();
    this.#renewWork();
    this.#source?.stop();
    this.#source = null;
    this.#sourceName = nextName;
    this.#wantsPhoto = false;
    this.#stickers.resetTracking();
    this.#stickers.setMask('person', null);
    this.#showSource();
  }

  /**
   * @param {string} title
   * @param {string} text
   */
  #fail(title, text) {
    this.#stop();
    showNotice(title, text);
  }

  /** @param {Source} source */
  async #follow(source) {
    const signal = this.#renewWork();
    try {
      for (;;) {
        const { timeMs, videoTimeMs } = await nextFrame(source.video);
        signal.throwIfAborted();
        const tracking = await source.track(videoTimeMs);
        signal.throwIfAborted();
        this.#submit(tracking, timeMs);
        if (this.#slots.needsPerson && hasFrame(source.video)) {
          await this.#segmenter.segment(source.video);
        }
        await pauseAfter(performance.now() - timeMs);
      }
    } catch (problem) {
      // After a lost context, the loop starts again with the next one.
      if (!signal.aborted && !this.#stickers.contextLost) {
        source.restart();
        this.#fail('The face tracker has stopped', explain(problem));
      }
    }
  }

  /**
   * @param {Tracking} tracking
   * @param {number} timeMs
   */
  #submit(tracking, timeMs) {
    this.#stickers.submitFaces(tracking, timeMs);
    this.#hasTrackerResult = true;
    if (this.#recording?.add(tracking, timeMs) === false) {
      this.#saveRecording();
      showProblem('The recording has ended: the file is full, or the picture changed its size.');
    }
    this.#showRecording();
  }

  /** @param {number} timeMs */
  #update(timeMs) {
    // With nothing to see, clocks and sounds stop.
    this.#stickers.setPaused(!this.#source || this.#stickers.contextLost || document.hidden);
    for (const event of this.#stickers.update(timeMs)) {
      this.#sounds.handle(event);
      this.#lights.handle(event);
      if (event.type === 'frameFailed') {
        showProblem(event.name);
      }
    }
  }

  /** @param {number} timeMs */
  #animate(timeMs) {
    requestAnimationFrame((nextMs) => this.#animate(nextMs));
    try {
      this.#update(timeMs);
      if (this.#draw()) {
        showStatus(this.#describe());
      } else if (this.#stickers.contextLost) {
        showStatus('Waiting for the graphics to come back…');
      }
    } catch (problem) {
      this.#fail('Drawing has stopped', explain(problem));
    }
  }

  #describe() {
    if (!this.#hasTrackerResult) {
      return 'Starting the face tracker…';
    }
    return this.#slots.needsPerson && ['idle', 'starting'].includes(this.#segmenter.state)
      ? 'Starting the segmenter…'
      : describeFaces(this.#stickers.faces().length);
  }

  /** Returns whether there was a picture, and a context to draw it in. */
  #draw() {
    const video = this.#source?.video;
    if (!video || !hasFrame(video) || this.#stickers.contextLost) {
      return false;
    }
    const { canvas } = this.#stickers;
    if (canvas.width !== video.videoWidth || canvas.height !== video.videoHeight) {
      canvas.width = video.videoWidth;
      canvas.height = video.videoHeight;
      document.body.style.setProperty('--aspect', String(canvas.width / canvas.height));
    }
    this.#stickers.draw(video, { mirrored: true });
    // The browser clears the canvas once it has shown it.
    if (this.#wantsPhoto) {
      this.#wantsPhoto = false;
      canvas.toBlob((png) => png && download(png, 'facesticker.png'));
      find('#flash', HTMLElement).animate({ opacity: [0.8, 0] }, 350);
    }
    return true;
  }

  #showSource() {
    document.body.classList.toggle('has-picture', this.#source !== null);
    for (const [name, id] of Object.entries(SOURCE_BUTTONS)) {
      find(id, HTMLButtonElement).ariaPressed = String(name === this.#sourceName);
    }
    for (const id of ['#photo', '#record', '#tap']) {
      find(id, HTMLButtonElement).disabled = !this.#source;
    }
  }

  #showRecording() {
    const recording = this.#recording;
    find('#record', HTMLButtonElement).classList.toggle('recording', recording !== null);
    find('#record span', HTMLElement).textContent =
      recording ? `Save ${recording.frameCount} frames` : 'Record track';
  }
}
