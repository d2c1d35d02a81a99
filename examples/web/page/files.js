// Files from the server, and files for the user.
import { explain } from './ui.js';

const PATIENCE_MS = 30_000;

/**
 * Fails with a message that names the file, also when no byte of it has come for a long time.
 * @param {string} url
 */
export async function fetchFile(url) {
  const stall = new AbortController();
  let timer = 0;
  const waitAgain = () => {
    clearTimeout(timer);
    timer = setTimeout(() => stall.abort(), PATIENCE_MS);
  };
  try {
    waitAgain();
    const { ok, status, statusText, headers, body } =
      await fetch(url, { cache: 'no-cache', signal: stall.signal });
    if (!ok || !body) {
      throw new Error(`The server answered ${status} ${statusText}.`);
    }
    const chunks = [];
    const reader = body.getReader();
    for (let chunk; (chunk = (await reader.read()).value); waitAgain()) {
      chunks.push(chunk);
    }
    return new Blob(chunks, { type: headers.get('Content-Type') ?? '' });
  } catch (problem) {
    const broken = problem instanceof TypeError ? 'The connection failed.' : explain(problem);
    const reason = stall.signal.aborted ? 'The server has stopped answering.' : broken;
    throw new Error(`${url} could not be loaded. ${reason}`);
  } finally {
    clearTimeout(timer);
  }
}

/**
 * @param {Blob} content
 * @param {string} name
 */
export function download(content, name) {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(content);
  link.download = name;
  link.click();
  // Some browsers read it only once the user has confirmed the download.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
