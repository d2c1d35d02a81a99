// MediaPipe Face Mesh, with its results converted for the library.

/** @import { NormalizedLandmarkListList } from '@mediapipe/face_mesh' */

const MAX_FACES = 4;

async function loadMesh() {
  const mesh = new FaceMesh({ locateFile: (name) => `face_mesh/${name}` });
  // Refining adds the irises, and follows lids and lips well enough for the triggers.
  mesh.setOptions({ maxNumFaces: MAX_FACES, refineLandmarks: true });
  await mesh.initialize();
  return mesh;
}

export class Tracker {
  /** @type {ReturnType<typeof loadMesh> | undefined} */
  #mesh;

  /**
   * The first call loads the models, which takes some seconds.
   * @param {HTMLVideoElement} video
   * @returns {Promise<import('./facesticker.js').Tracking>}
   */
  async track(video) {
    const mesh = await (this.#mesh ??= loadMesh());
    const { videoWidth: width, videoHeight: height } = video;
    /** @type {NormalizedLandmarkListList} */
    let found = [];
    mesh.onResults((results) => {
      found = results.multiFaceLandmarks;
    });
    await mesh.send({ image: video });
    const faces = found.map((landmarks) => ({
      points: landmarks.map(({ x, y, z }) => [x * width, y * height, z * width]),
    }));
    return { layout: 'mediapipe478', width, height, faces };
  }

  /** Face Mesh has its own WebGL context, and recovers neither from its loss nor from errors. */
  restart() {
    this.#mesh = undefined;
  }
}
