// Files from the server, and files for the user.

/** @param {string} url */
export async function fetchFile(url) {
  const response = await fetch(url, { cache: 'no-cache' });
  if (!response.ok) {
    throw new Error(`${url} could not be loaded: ${response.status} ${response.statusText}`);
  }
  return response;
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
