// Only in `stepnotes serve`: reloads the page after a rebuild, or shows why that failed.

/** @param {DOMStringMap} settings */
function followBuilds({ events = "", version }) {
  const notice = document.createElement("pre");
  notice.setAttribute("role", "alert");
  notice.style.cssText = `position: fixed; z-index: 99; inset: auto 1rem 1rem; max-height: 60vh;
    margin: 0; padding: 1rem 1.25rem; overflow: auto; border: 2px solid var(--wrong, red);
    border-radius: 0.625rem; background: var(--card, white); box-shadow: 0 0.5rem 2rem #0004;
    font-size: 0.875rem; line-height: 1.6; white-space: pre-wrap`;

  /** @param {MessageEvent<string>} message */
  function hear(message) {
    /** @type {{version: string, error: string}} */
    const build = JSON.parse(message.data);
    if (build.error) {
      const text = `The build failed. Fix this and save:\n\n${build.error}`;
      if (notice.textContent !== text) notice.textContent = text;
      if (!notice.isConnected) document.body.append(notice);
    } else if (build.version !== version) {
      source?.close();
      keepPlace();
      location.reload();
    }
  }

  // A browser opens few connections to one server, so hidden tabs give theirs up.
  /** @type {EventSource | null} */
  let source = null;
  function listen() {
    source?.close();
    source = document.hidden ? null : new EventSource(events);
    source?.addEventListener("message", hear);
  }
  document.addEventListener("visibilitychange", listen);
  listen();
}

/** Figures keep their own steps. This keeps the open folds, and the scroll that depends on them. */
function keepPlace() {
  try {
    const open = [...document.querySelectorAll("details")].map((fold) => fold.open);
    sessionStorage.setItem("stepnotes:place", JSON.stringify({ top: scrollY, open }));
  } catch {
    // The browser's own guess remains.
  }
}

function restorePlace() {
  try {
    const place = JSON.parse(sessionStorage.getItem("stepnotes:place") ?? "null");
    sessionStorage.removeItem("stepnotes:place");
    if (!place) return;
    const folds = document.querySelectorAll("details");
    if (folds.length === place.open.length) folds.forEach((fold, at) => (fold.open = place.open[at]));
    scrollTo({ top: place.top, behavior: "instant" });
  } catch {
    // The browser's own guess remains.
  }
}

followBuilds(document.currentScript?.dataset ?? {});
addEventListener("load", restorePlace);
