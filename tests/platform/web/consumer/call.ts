// The code of docs/web.md, in a project that has installed the package.
import type { FaceLandmarker, ImageSegmenter } from '@mediapipe/tasks-vision';
import { Facesticker, applyEffects, maskFromMediaPipe, trackingFromMediaPipe } from 'facesticker';

export async function startCall(landmarker: FaceLandmarker, segmenter: ImageSegmenter) {
  const stickers = await Facesticker.create();
  await stickers.loadSlot(0, await (await fetch('/packs/beauty.zip')).blob());
  await stickers.loadSlot(1, await (await fetch('/packs/sunglasses.zip')).blob());

  const camera = await navigator.mediaDevices.getUserMedia({ video: true, audio: true });
  const { stream, stop } = applyEffects(stickers, camera, {
    onFrame(video, timeMs) {
      const faces = landmarker.detectForVideo(video, timeMs);
      stickers.submitFaces(trackingFromMediaPipe(faces, video), timeMs);
      segmenter.segmentForVideo(video, timeMs, (result) => {
        stickers.setMask('person', maskFromMediaPipe(result));
      });
    },
  });
  return { stickers, camera, stream, stop };
}
