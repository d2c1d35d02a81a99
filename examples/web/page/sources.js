// Where pictures and faces come from: the camera with Face Mesh, or a clip with its track.
import { fetchFile } from './files.js';
import { Tracker } from './tracker.js';

/** @import { Tracking } from './facesticker.js' */

/**
 * @typedef {object} Source
 * @property {HTMLVideoElement} video Already playing.
 * @property {(videoTimeMs: number) => Promise<Tracking>} track Finds the current frame's faces.
 * @property {() => void} restart Discards the state that depended on a lost WebGL context.
 * @property {() => void} stop
 */

/** @type {Record<string, string>} */
const CAMERA_PROBLEMS = {
  NotAllowedError: 'The camera was refused. Allow it in the site settings, beside the address bar.',
  NotFoundError: 'No camera was found. Connect one and try again.',
  NotReadableError: 'The camera would not start. Close any other app that is using it.',
};

const tracker = new Tracker();

/** @param {Partial<HTMLVideoElement>} properties */
async function play(properties) {
  const video = document.createElement('video');
  Object.assign(video, { muted: true, playsInline: true }, properties);
  await video.play();
  return video;
}

/**
 * @param {() => void} onEnded Called if the camera is unplugged or taken away.
 * @returns {Promise<Source>}
 */
export async function openCamera(onEnded) {
  if (!isSecureContext) {
    throw new Error('Browsers give the camera only to pages on localhost or HTTPS.');
  }
  const stream = await navigator.mediaDevices
    .getUserMedia({ video: { facingMode: 'user', width: 1280, height: 720 } })
    .catch((/** @type {DOMException} */ cause) => {
      throw new Error(CAMERA_PROBLEMS[cause.name] ?? `The camera failed: ${cause.message}`);
    });
  const [camera] = stream.getVideoTracks();
  camera.addEventListener('ended', onEnded);
  const video = await play({ srcObject: stream });
  return {
    video,
    track: () => tracker.track(video),
    restart: () => tracker.restart(),
    stop: () => camera.stop(),
  };
}

/** @returns {Promise<Source>} */
export async function openSampleClip() {
  /** @type {Omit<Tracking, 'faces'> & {frames: {time_ms: number, faces: Tracking['faces']}[]}} */
  const { frames, ...picture } = JSON.parse(await (await fetchFile('demo.json')).text());
  // From a blob, since looping needs a server that can send part of a file.
  const url = URL.createObjectURL(await fetchFile('demo.mp4'));
  const video = await play({ src: url, loop: true });
  return {
    video,
    async track(videoTimeMs) {
      const frame = frames.findLast(({ time_ms }) => time_ms <= videoTimeMs + 1) ?? frames[0];
      return { ...picture, faces: frame.faces };
    },
    restart() {},
    stop() {
      video.pause();
      URL.revokeObjectURL(url);
    },
  };
}
