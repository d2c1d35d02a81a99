// The two loops of a camera app. One tracks as often as it can; the other draws at the screen's
// rate, with the latest tracker result.
import { download } from './files.js';
import { Recording } from './recording.js';
import { openCamera, openSampleClip } from './sources.js';
import { TriggerLights, explain, find, hideNotice, showNotice, showProblem, showStatus }
  from './ui.js';

/** @import { Facesticker, Tracking } from './facesticker.js' */
/** @import { Source } from './sources.js' */
/** @import { SoundPlayer } from './sounds.js' */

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

/** @param {number} count */
function describeFaces(count) {
  return ['Looking for a face', '1 face'][count] ?? `${count} faces`;
}

export class CameraApp {
  #canvas;
  #stickers;
  #sounds;
  #lights = new TriggerLights();
  /** @type {Source | null} */
  #source = null;
  /** Ends the opening of a source, or its tracking loop. */
  #work = new AbortController();
  #hasTrackerResult = false;
  /** @type {Recording | null} */
  #recording = null;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Facesticker} stickers
   * @param {SoundPlayer} sounds
   */
  constructor(canvas, stickers, sounds) {
    this.#canvas = canvas;
    this.#stickers = stickers;
    this.#sounds = sounds;
    canvas.addEventListener('webglcontextrestored', () => {
      if (this.#source) {
        this.#source.restart();
        this.#follow(this.#source);
      }
    });
    requestAnimationFrame((timeMs) => this.#animate(timeMs));
  }

  useCamera() {
    const onEnded = () => this.#fail('The camera has stopped', 'Is it connected and allowed?');
    return this.#use('camera', () => openCamera(onEnded));
  }

  useSampleClip() {
    return this.#use('sample clip', openSampleClip);
  }

  takePhoto() {
    // The browser clears the canvas once it has shown it.
    if (!this.#draw()) {
      showProblem('There is no picture to save just now.');
      return;
    }
    this.#canvas.toBlob((png) => png && download(png, 'facesticker.png'));
    find('#flash', HTMLElement).animate({ opacity: [0.8, 0] }, 350);
  }

  toggleRecording() {
    const finished = this.#recording;
    this.#recording = finished ? null : new Recording();
    this.#showRecording();
    if (finished?.frameCount) {
      download(finished.toBlob(), 'track.json');
    } else if (finished) {
      showProblem('Nothing was recorded, since the tracker had given no result yet.');
    }
  }

  /**
   * @param {string} name
   * @param {() => Promise<Source>} open
   */
  async #use(name, open) {
    this.#stop();
    hideNotice();
    showStatus(`Waiting for the ${name}…`);
    const { signal } = this.#work;
    try {
      const source = await open();
      if (signal.aborted) {
        source.stop();
        return;
      }
      this.#source = source;
      this.#showSource(name);
      this.#follow(source);
    } catch (problem) {
      if (!signal.aborted) {
        this.#fail(`No ${name}`, explain(problem));
      }
    }
  }

  #renewWork() {
    this.#work.abort();
    this.#work = new AbortController();
    this.#hasTrackerResult = false;
    return this.#work.signal;
  }

  #stop() {
    if (this.#recording) {
      this.toggleRecording();
    }
    this.#renewWork();
    this.#source?.stop();
    this.#source = null;
    this.#stickers.resetTracking();
    this.#showSource('');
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
      this.toggleRecording();
      showProblem('The recording has ended: the file is full, or the picture changed its size.');
    }
    this.#showRecording();
  }

  /** @param {number} timeMs */
  #animate(timeMs) {
    requestAnimationFrame((nextMs) => this.#animate(nextMs));
    try {
      for (const event of this.#stickers.update(timeMs)) {
        this.#sounds.handle(event);
        this.#lights.handle(event);
        if (event.type === 'frameFailed') {
          showProblem(event.name);
        }
      }
      if (this.#draw()) {
        showStatus(this.#hasTrackerResult
          ? describeFaces(this.#lights.faceCount)
          : 'Starting the face tracker…');
      } else if (this.#stickers.contextLost) {
        showStatus('Waiting for the graphics to come back…');
      }
    } catch (problem) {
      this.#fail('Drawing has stopped', explain(problem));
    }
  }

  /** Returns whether there was a picture, and a context to draw it in. */
  #draw() {
    const video = this.#source?.video;
    if (!video || video.readyState < video.HAVE_CURRENT_DATA || this.#stickers.contextLost) {
      return false;
    }
    const canvas = this.#canvas;
    if (canvas.width !== video.videoWidth || canvas.height !== video.videoHeight) {
      canvas.width = video.videoWidth;
      canvas.height = video.videoHeight;
      document.body.style.setProperty('--aspect', String(canvas.width / canvas.height));
    }
    this.#stickers.draw(video, { mirrored: true });
    return true;
  }

  /** @param {string} name Empty for none. */
  #showSource(name) {
    document.body.dataset.source = name;
    for (const id of ['#photo', '#record', '#tap']) {
      find(id, HTMLButtonElement).disabled = !name;
    }
  }

  #showRecording() {
    const recording = this.#recording;
    find('#record', HTMLButtonElement).classList.toggle('recording', recording !== null);
    find('#record span', HTMLElement).textContent =
      recording ? `Save ${recording.frameCount} frames` : 'Record track';
  }
}
