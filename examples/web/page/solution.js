// Loads one of MediaPipe's solutions. Its own loader waits for ever when a download fails, so the
// files are fetched here and handed to it.
import { fetchFile } from './files.js';

const COMMON_ENDINGS =
  ['.js', '.binarypb', '_solution_simd_wasm_bin.js', '_solution_simd_wasm_bin.wasm'];

/** @type {Map<string, string>} Each file is fetched once. */
const urls = new Map();
/** @type {Promise<unknown>} The solutions share globals while they start, so they take turns. */
let started = Promise.resolve();

/** @param {string} source */
function runScript(source) {
  return new Promise((onload, onerror) => {
    document.head.append(
      Object.assign(document.createElement('script'), { src: source, onload, onerror }));
  });
}

/**
 * @template {{initialize(): Promise<void>, setOptions(options: object): void}} T
 * @param {string} name Of its folder and its script.
 * @param {string[]} endings Of the names of its own files.
 * @param {() => new (config: {locateFile: (file: string) => string}) => T} getClass Called once
 *     the script has defined it.
 * @param {object} options
 * @returns {Promise<T>}
 */
export async function loadSolution(name, endings, getClass, options) {
  await Promise.all([...COMMON_ENDINGS, ...endings].map(async (ending) => {
    const file = name + ending;
    if (!urls.has(file)) {
      urls.set(file, URL.createObjectURL(await fetchFile(`${name}/${file}`)));
    }
  }));
  /** @param {string} file */
  const locateFile = (file) => urls.get(file) ?? `${name}/${file}`;
  const starting = started.then(async () => {
    await runScript(locateFile(`${name}.js`));
    const solution = new (getClass())({ locateFile });
    solution.setOptions(options);
    await solution.initialize();
    return solution;
  });
  started = starting.catch(() => {});
  return starting;
}
