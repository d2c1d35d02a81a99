// MediaPipe Face Mesh.
import { trackingFromMediaPipe } from './facesticker.js';
import { loadSolution } from './solution.js';

const MAX_FACES = 4;
const FILES = ['_solution_packed_assets.data', '_solution_packed_assets_loader.js'];

function loadMesh() {
  // Refining adds the irises, and follows lids and lips well enough for the triggers.
  const options = { maxNumFaces: MAX_FACES, refineLandmarks: true };
  return loadSolution('face_mesh', FILES, () => FaceMesh, options);
}

export class Tracker {
  /** @type {ReturnType<typeof loadMesh> | undefined} */
  #mesh;

  /**
   * The first call loads the models, which takes some seconds.
   * @param {HTMLVideoElement} video
   */
  async track(video) {
    const mesh = await (this.#mesh ??= loadMesh());
    let tracking = trackingFromMediaPipe({ multiFaceLandmarks: [] }, video);
    mesh.onResults((results) => {
      tracking = trackingFromMediaPipe(results, tracking);
    });
    await mesh.send({ image: video });
    return tracking;
  }

  /** Face Mesh has its own WebGL context, and recovers neither from its loss nor from errors. */
  restart() {
    this.#mesh = undefined;
  }
}
