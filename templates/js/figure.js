/**
 * @typedef {Film & {html: string, grid?: Grid, tasks?: Task[], problem: string}} View
 * @typedef {{views: View[], choices: number[][]}} FigureData
 */

/**
 * @param {string} packed JSON, deflated and in base 64.
 * @returns {Promise<FigureData>}
 */
function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

/**
 * Bring a figure to life. Its state is in the address: #id/step, then /view/run where it has more.
 * @param {HTMLElement} figure
 * @param {FigureData} data
 */
function startFigure(figure, { views, choices }) {
  views[0].html = first(figure, ".view").outerHTML;
  const groups = all(figure, ".choices .segments");
  let shown = 0;
  let player = bind();

  function bind() {
    const view = first(figure, ".view");
    const film = views[shown];
    const made = makePlayer(view, film);
    bindTransport(view, made);
    if (film.grid) bindExplore(view, made, film.grid, film.opening);
    if (film.tasks) bindPractice(view, made, film.tasks, film.problem);
    else made.show(film.opening);
    return made;
  }

  /** @param {number} index */
  function choose(index) {
    if (index === shown) return;
    shown = index;
    first(figure, ".view").outerHTML = views[index].html;
    player = bind();
    groups.forEach((group, at) => (group.querySelectorAll("input")[choices[index][at]].checked = true));
    for (const number of all(figure, ".another b")) number.textContent = String(index + 1);
    record();
  }

  function address() {
    const rest = player.run ? [shown, player.run] : shown ? [shown] : [];
    const hash = `#${[encodeURIComponent(figure.id), player.step, ...rest].join("/")}`;
    figure.querySelector(".position")?.setAttribute("href", hash);
    return hash;
  }

  let pending = 0;
  /**
   * The address names only the figure that was used last, so the history entry keeps each one's
   * state for a reload. Browsers refuse a quick series of such changes, and some refuse any.
   * @param {boolean} [inAddress]
   */
  function record(inAddress = true) {
    const hash = address();
    clearTimeout(pending);
    pending = setTimeout(() => {
      try {
        history.replaceState({ ...history.state, [figure.id]: hash }, "", inAddress ? hash : undefined);
      } catch {
        // The link beside the slider still has the step.
      }
    }, 150);
  }

  /**
   * Show the state in a hash, and return whether it is one of this figure's.
   * @param {string} hash
   */
  function follow(hash) {
    const [id, ...numbers] = hash.slice(1).split("/");
    const [step, view = 0, run = 0] = numbers.map(Number);
    if (id !== encodeURIComponent(figure.id) || !Number.isInteger(step) || !views[view]?.runs[run]) return false;
    choose(view);
    if (!figure.querySelector(".practicing")) player.show(step, { run });
    return true;
  }

  function reveal() {
    for (const fold of all(document, "details")) if (fold.contains(figure)) fold.toggleAttribute("open", true);
    figure.scrollIntoView();
  }

  figure.querySelector(".choices")?.addEventListener("change", () => {
    const chosen = groups.map((group) => first(group, ":checked").getAttribute("value")).join();
    choose(choices.findIndex((choice) => choice.join() === chosen));
  });
  figure.querySelector(".another button")?.addEventListener("click", () => choose((shown + 1) % views.length));
  figure.addEventListener("step", () => record());
  addEventListener("hashchange", () => (follow(location.hash) ? reveal() : pending && record(false)));
  // After a reload the browser restores the scroll position by itself.
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  if (follow(location.hash)) {
    if (arrival?.type === "navigate") reveal();
  } else if (follow(history.state?.[figure.id] ?? "")) record(false);
  address();
  figure.classList.add("ready");
}

for (const script of all(document, "figure.replay > script")) {
  unpack(script.textContent ?? "").then((data) => startFigure(/** @type {HTMLElement} */ (script.parentElement), data));
}
