// Finds and marks the sections that match a query. It travels with the index, so a page loads it only to search.

/** @typedef {[href: string, title: string, sections: [anchor: string, heading: string, text: string][]]} IndexedPage */
/** @typedef {{href: string, page: string, heading: string, text: string, folded: string[]}} Searchable */

/**
 * Drop what a reader does not type: case, Latin accents, full-width forms, curly apostrophes.
 * @param {string} text
 */
function foldText(text) {
  return text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toLowerCase().replaceAll("ς", "σ").replaceAll("’", "'");
}

/** @param {string} query */
function queryWords(query) {
  return foldText(query).split(/[\s"“”]+/).filter(Boolean);
}

/**
 * @param {IndexedPage[]} pages
 * @returns {Searchable[]}
 */
function searchable(pages) {
  return pages.flatMap(([href, page, sections]) =>
    sections.map(([anchor, title, text], index) => {
      const heading = title || page;
      return {
        href: index === 0 && heading === page ? href : `${href}#${encodeURIComponent(anchor)}`,
        page,
        heading,
        text,
        folded: [heading, text, page].map(foldText),
      };
    }),
  );
}

/**
 * Return the sections that hold every word, best first. A word may be part of a longer one, so
 * that scripts without spaces need no dictionary. The page's title can supply all words but one.
 * @param {Searchable[]} sections
 * @param {string} query
 */
function findSections(sections, query) {
  const words = queryWords(query);
  const phrase = words.join(" ");
  /** @type {{section: Searchable, score: number}[]} */
  const found = [];
  for (const section of sections) {
    const [heading = "", text = "", page = ""] = section.folded;
    const own = words.filter((word) => heading.includes(word) || text.includes(word));
    if (!own.length || !words.every((word) => own.includes(word) || page.includes(word))) continue;
    const inHeading = words.filter((word) => heading.includes(word)).length;
    const mentions = text.split(phrase, 5).length - 1;
    const score = 10 * inHeading + (heading === phrase ? 10 : 0) + (page.includes(phrase) ? 3 : 0) + own.length + mentions;
    found.push({ section, score });
  }
  return found.sort((a, b) => b.score - a.score).map(({ section }) => section);
}

/**
 * Return about `length` characters around the first match, with each match marked.
 * @param {string} text
 * @param {string} query
 * @param {number} length
 * @returns {(string | HTMLElement)[]}
 */
function highlighted(text, query, length) {
  // Folding changes lengths, so note which character each folded one came from.
  const characters = [...text];
  const pieces = characters.map(foldText);
  const origins = pieces.flatMap((piece, index) => Array(piece.length).fill(index));
  const folded = pieces.join("");
  const marked = characters.map(() => false);
  for (const word of queryWords(query)) {
    for (let at = folded.indexOf(word); at >= 0; at = folded.indexOf(word, at + word.length)) {
      marked.fill(true, origins[at], origins[at + word.length - 1] + 1);
    }
  }

  const match = marked.indexOf(true);
  let start = Math.max(0, Math.min(match - 40, characters.length - length));
  const space = characters.indexOf(" ", start);
  if (start > 0 && space >= 0 && space < match) start = space + 1;
  let end = Math.min(characters.length, start + length);
  const lastSpace = characters.lastIndexOf(" ", end);
  if (end < characters.length && lastSpace > end - 20) end = lastSpace;

  /** @type {(string | HTMLElement)[]} */
  const nodes = start > 0 ? ["…\u00a0"] : [];
  while (start < end) {
    const change = marked.indexOf(!marked[start], start);
    const stop = change < 0 ? end : Math.min(change, end);
    const run = characters.slice(start, stop).join("");
    nodes.push(marked[start] ? Object.assign(document.createElement("mark"), { textContent: run }) : run);
    start = stop;
  }
  return end < characters.length ? [...nodes, "\u00a0…"] : nodes;
}

/** @typedef {{find: (query: string) => Searchable[], highlighted: typeof highlighted}} Searcher */
const sections = searchable(Reflect.get(window, "stepnotesIndex"));
Reflect.set(window, "stepnotesSearcher", { find: (/** @type {string} */ query) => findSections(sections, query), highlighted });
