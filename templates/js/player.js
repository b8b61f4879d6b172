/* exported makePlayer */

/** @typedef {Record<string, string | number | (string | number)[]>} Frame */
/**
 * @typedef {object} Film
 * @property {Frame[]} frames Each holds what it changes, keyed by "part.attribute".
 * @property {number[][]} runs For each step, how far its frame lies from the last one's. Run 0 is the author's.
 * @property {number} opening The step that is shown first.
 */
/** @typedef {ReturnType<typeof makePlayer>} Player */

/**
 * A long run parts its points into hundreds of groups, which are slow to restyle. Hide them, and
 * return their part's name with a function that joins their outlines into one element for each cluster.
 * @param {Element} layer
 */
function pool(layer) {
  const groups = [...layer.children];
  const outlines = groups.map((group) => first(group, "path").getAttribute("d"));
  const shown = /** @type {Element} */ (layer.cloneNode());
  // They stay in the page, where the stills for printing refer to them.
  const store = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  store.toggleAttribute("hidden");
  layer.closest(".view")?.append(store);
  layer.replaceWith(shown);
  store.append(layer);
  /** @type {Record<string, Element>} */
  const paths = {};
  /** @type {Record<string, string>} */
  let drawn = {};

  function refill() {
    /** @type {Record<string, string>} */
    const joined = {};
    groups.forEach((group, at) => {
      const cluster = group.getAttribute("data-c") ?? "";
      joined[cluster] = (joined[cluster] ?? "") + outlines[at];
      if (paths[cluster]) return;
      const holder = shown.appendChild(/** @type {Element} */ (group.cloneNode()));
      paths[cluster] = holder.appendChild(/** @type {Element} */ (first(group, "path").cloneNode()));
    });
    for (const [cluster, path] of Object.entries(paths)) {
      if (drawn[cluster] !== joined[cluster]) path.setAttribute("d", joined[cluster] ?? "");
    }
    drawn = joined;
  }
  return /** @type {const} */ ([groups[0].getAttribute("data-part"), refill]);
}

/**
 * Show the frames of a film in a view. The view hears a "step" event after every change.
 * @param {HTMLElement} view
 * @param {Film} film
 */
function makePlayer(view, film) {
  const STEP_MS = 1100;
  /** @type {Record<string, Element[]>} */
  const parts = {};
  for (const element of all(view, "[data-part]")) (parts[element.dataset.part ?? ""] ??= []).push(element);

  const pools = new Map(all(view, ".stage .dots:not(:has([data-point]))").map(pool));
  /** @type {Frame} */
  let applied = {};

  /** @param {Frame} frame */
  function apply(frame) {
    for (const [key, values] of Object.entries(frame)) {
      // Only pooled points are many enough to be worth skipping, and only practice alters the others.
      if (pools.size && applied[key] === values) continue;
      const [part, attribute] = key.split(".");
      // A list has a value for each element of the part. A text that starts with \0 has a digit for each.
      const each = typeof values === "object" ? values : String(values).startsWith("\0") && String(values).slice(1);
      parts[part]?.forEach((element, at) => {
        const value = String(each ? each[at] : values);
        if (attribute === "text") {
          if (element.textContent !== value) element.textContent = value;
        } else if (attribute === "d") glide(element, value);
        else if (element.getAttribute(attribute) !== value) element.setAttribute(attribute, value);
      });
      pools.get(part)?.();
    }
    applied = frame;
  }

  let timer = 0;
  const player = {
    run: 0,
    step: film.opening,
    speed: 1,
    playing: false,
    /** @returns {number} */
    get last() {
      return film.runs[player.run].length - 1;
    },

    /**
     * @param {number} step Held to the run's length.
     * @param {{run?: number, playing?: boolean}} [options]
     */
    show(step, { run, playing = false } = {}) {
      player.run = run ?? player.run;
      player.step = Math.max(0, Math.min(step, player.last));
      player.playing = playing && player.step < player.last;
      let index = 0;
      const frames = film.runs[player.run].slice(0, player.step + 1).map((ahead) => film.frames[(index += ahead)]);
      apply(Object.assign({}, ...frames));
      view.dispatchEvent(new Event("step", { bubbles: true }));
      clearTimeout(timer);
      // A view that a choice has replaced falls silent.
      const next = () => view.isConnected && player.show(player.step + 1, { playing });
      if (player.playing) timer = setTimeout(next, STEP_MS / player.speed);
    },
  };
  return player;
}
