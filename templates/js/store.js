/* exported recall, remember, whenStorageIsReady */

/**
 * Run something that recalls as a page opens. If a file on the disk uses its storage before its first frame,
 * Chromium now and then gives it one that is never kept.
 * @param {() => void} action
 */
function whenStorageIsReady(action) {
  if (location.protocol === "file:") requestAnimationFrame(action);
  else action();
}

/**
 * One owner's sites share their storage, so each key carries the site's own name.
 * @param {string} key
 */
function storageKey(key) {
  return `stepnotes:1:${document.documentElement.dataset.site}:${key}`;
}

/**
 * Return what was saved under a key, or null. Storage may be blocked.
 * @param {string} key
 * @returns {any}
 */
function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(storageKey(key)) ?? "null");
  } catch {
    return null;
  }
}

/**
 * Save a value for the reader's next visit; null forgets it.
 * @param {string} key
 * @param {unknown} value
 */
function remember(key, value) {
  try {
    if (value === null) localStorage.removeItem(storageKey(key));
    else localStorage.setItem(storageKey(key), JSON.stringify(value));
  } catch {
    // The page works on without a memory.
  }
}
