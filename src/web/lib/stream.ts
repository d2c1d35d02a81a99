// A MediaStream goes in, and one with effects comes out.
import { StickerError } from './error.js';
import type { Facesticker } from './facesticker.js';
import type { PlayerEvent } from './player.js';
import type { View } from './view.js';

export interface StreamOptions {
  /**
   * Runs the tracker and the segmenter on the current frame, and hands their results to
   * `submitFaces`, with this time, and `setMask`. While a promise that it returned is pending,
   * frames are drawn with the last results.
   */
  onFrame?: (video: HTMLVideoElement, timeMs: number) => unknown;
  /** Gets the events of each update that has some. */
  onEvents?: (events: PlayerEvent[]) => void;
  /** The stream goes on after an error. By default it is reported as an uncaught one. */
  onError?: (problem: unknown) => void;
  view?: View;
}

export interface EffectStream {
  /** The picture with its effects, at the input's size, and the input's audio tracks. */
  stream: MediaStream;
  /** Ends the new video track, as the input's end does. The input's tracks play on. */
  stop(): void;
}

/** A hidden tab gets no video frame callbacks and few timers, but a worker's timer keeps time. */
function tickWhileHidden(periodMs: number, tick: () => void, signal: AbortSignal): void {
  const script = `setInterval(() => postMessage(0), ${periodMs})`;
  const url = URL.createObjectURL(new Blob([script], { type: 'text/javascript' }));
  let worker: Worker | undefined;
  const follow = () => {
    worker?.terminate();
    worker = document.hidden && !signal.aborted ? new Worker(url) : undefined;
    worker?.addEventListener('message', tick);
  };
  document.addEventListener('visibilitychange', follow, { signal });
  signal.addEventListener('abort', () => {
    follow();
    URL.revokeObjectURL(url);
  });
  follow();
}

function makeDrawer(stickers: Facesticker, video: HTMLVideoElement, options: StreamOptions) {
  const { onFrame, onEvents, onError = reportError, view = {} } = options;
  let isTracking = false;
  const track = async (timeMs: number) => {
    isTracking = true;
    try {
      await onFrame?.(video, timeMs);
    } catch (problem) {
      onError(problem);
    } finally {
      isTracking = false;
    }
  };
  return () => {
    const timeMs = performance.now();
    const sides = [video.videoWidth, video.videoHeight];
    const [width, height] = (view.rotationDegrees ?? 0) % 180 ? sides.reverse() : sides;
    if (!width) {
      return;
    }
    if (!isTracking) {
      void track(timeMs);
    }
    try {
      if (stickers.canvas.width !== width || stickers.canvas.height !== height) {
        Object.assign(stickers.canvas, { width, height });
      }
      const events = stickers.update(timeMs);
      stickers.draw(video, view);
      if (events.length > 0) {
        onEvents?.(events);
      }
    } catch (problem) {
      onError(problem);
    }
  };
}

/** Updates and draws for each frame of the input's video, also while the tab is hidden. */
export function applyEffects(stickers: Facesticker, input: MediaStream,
                             options: StreamOptions = {}): EffectStream {
  const camera = input.getVideoTracks().find(({ readyState }) => readyState === 'live');
  if (!camera) {
    throw new StickerError('argument', 'the stream has no live video track');
  }
  const video = document.createElement('video');
  Object.assign(video, { muted: true, playsInline: true, srcObject: new MediaStream([camera]) });
  const draw = makeDrawer(stickers, video, options);
  const [output] = stickers.canvas.captureStream().getVideoTracks();
  const running = new AbortController();
  const stop = () => {
    running.abort();
    clearInterval(watch);
    output.stop();
    video.srcObject = null;
  };
  // A track that the page stops fires no event.
  const watch = setInterval(() => {
    if (camera.readyState === 'ended' || output.readyState === 'ended') {
      stop();
    }
  }, 500);
  const onVideoFrame = () => {
    if (!running.signal.aborted) {
      video.requestVideoFrameCallback(onVideoFrame);
      draw();
    }
  };
  video.requestVideoFrameCallback(onVideoFrame);
  tickWhileHidden(1000 / (camera.getSettings().frameRate || 30), draw, running.signal);
  video.play().catch((problem: unknown) => {
    if (!running.signal.aborted) {
      stop();
      (options.onError ?? reportError)(problem);
    }
  });
  return { stream: new MediaStream([output, ...input.getAudioTracks()]), stop };
}
