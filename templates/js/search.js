// The search field and its results. The index is loaded when the field first has the focus.

/** @param {HTMLElement} box */
function startSearch(box) {
  const mostShown = 20;
  const { root = "", index = "" } = box.dataset;
  const field = /** @type {HTMLInputElement} */ (first(box, "input"));
  const status = first(box, "[role=status]");
  const list = first(box, "ol");
  /** @type {Promise<Searcher> | null} */
  let loading = null;

  function load() {
    loading ??= new Promise((resolve, reject) => {
      const script = document.createElement("script");
      script.src = root + index;
      script.onload = () => resolve(Reflect.get(window, "stepnotesSearcher"));
      script.onerror = reject;
      document.head.append(script);
    });
    return loading;
  }

  /**
   * @param {string} tag
   * @param {(string | Node)[]} children
   */
  function element(tag, ...children) {
    const made = document.createElement(tag);
    made.append(...children);
    return made;
  }

  /**
   * @param {Searchable} section
   * @param {string} query
   * @param {Searcher} searcher
   */
  function result({ href, page, heading, text }, query, { highlighted }) {
    const link = element("a", element("strong", ...highlighted(heading, query, 200)));
    link.setAttribute("href", root + href);
    if (page !== heading) link.append(" ", element("small", ...highlighted(page, query, 200)));
    if (text) link.append(element("p", ...highlighted(text, query, 140)));
    return element("li", link);
  }

  function close() {
    status.textContent = "";
    list.replaceChildren();
  }

  async function show() {
    const searcher = await load().catch(() => (loading = null));
    const query = field.value.trim();
    if (!query || !box.contains(document.activeElement)) return close();
    const found = searcher?.find(query) ?? [];
    const count = found.length > mostShown ? `The first ${mostShown} of ${found.length}` : found.length || "No";
    status.textContent = searcher ? `${count} result${count === 1 ? "" : "s"}` : "Search could not be loaded";
    if (searcher) list.replaceChildren(...found.slice(0, mostShown).map((section) => result(section, query, searcher)));
  }

  field.addEventListener("input", show);
  field.addEventListener("focus", (event) => {
    if (!list.contains(/** @type {Node | null} */ (event.relatedTarget))) show();
  });

  box.addEventListener("keydown", async (event) => {
    if (event.isComposing) return; // these keys then belong to the input method
    const stops = [field, ...all(list, "a")];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      event.preventDefault();
      stops.at((stops.findIndex((stop) => stop === event.target) + step) % stops.length)?.focus();
    } else if (event.key === "Escape") {
      field.focus();
      if (!field.value) field.blur();
      field.value = "";
      close();
    } else if (event.key === "Enter" && event.target === field) {
      await show();
      list.querySelector("a")?.click();
    }
  });

  // Safari gives a pressed link no focus, so the results would close before the click.
  list.addEventListener("mousedown", (event) => event.preventDefault());
  list.addEventListener("click", () => {
    /** @type {HTMLElement} */ (document.activeElement).blur();
  });
  box.addEventListener("focusout", (event) => {
    if (!box.contains(/** @type {Node | null} */ (event.relatedTarget))) setTimeout(close);
  });

  document.addEventListener("keydown", (event) => {
    const isTyping = document.activeElement?.matches(":read-write, select");
    if (event.key !== "/" || isTyping || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    field.focus();
    field.select();
  });
}

all(document, ".masthead .search").forEach(startSearch);
