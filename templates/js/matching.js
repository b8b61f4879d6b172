// Finds and marks the sections that match a query. It travels with the index, so a page loads it only to search.

/** @typedef {[href: string, title: string, sections: [anchor: string, heading: string, text: string][]]} IndexedPage */
/** @typedef {{href: string, page: string, heading: string, text: string, folded: string[]}} Searchable */

/**
 * Drop what a reader does not type: case, Latin accents, full-width forms, curly apostrophes, the
 * length of a dash, unseen characters, and the dollars around a formula.
 * @param {string} text
 */
function foldText(text) {
  return text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]|[$\u00ad\u200b\u2060-\u2064]/g, "")
    .toLowerCase()
    .replaceAll("ς", "σ")
    .replaceAll("’", "'")
    .replace(/[\u2010-\u2015−]/g, "-");
}

/**
 * Return a pattern for a term however its parts are joined: "kmeans", "k-means", "k_means" and
 * "k means" find each other. A space that was not typed counts only between whole words, so that
 * "theme" does not find "the mean". Digits are never joined or parted: 12 is not 1-2.
 * @param {string} term Folded text.
 */
function termPattern(term) {
  /** @param {string} gap What may stand between two characters that were typed side by side. */
  const spelled = (gap) =>
    [...term.matchAll(/((?<=[^-_ ])[-_ ]+(?=[^-_ ]))?(.)/gu)]
      .map(({ 1: joint, 2: character, index }) => {
        const literal = character.replace(/[\\^.*+?()[\]{}|]/, "\\$&");
        const isInNumber = /\d\d/.test(term[index - 1] + character);
        if (joint) return (isInNumber ? "[-_\\s]+" : "[-_\\s]*") + literal;
        return !index || isInNumber || /[-_]/.test(term[index - 1] + character) ? literal : gap + literal;
      })
      .join("");
  // Looking ahead first spares most places the slower look behind.
  const loose = spelled("[-_\\s]*");
  return new RegExp(`${spelled("[-_]*")}|(?=${loose})(?<![\\p{L}\\p{N}])${loose}(?![\\p{L}\\p{N}])`, "gu");
}

/**
 * Return the patterns for each word of a query and for all of it. "fit()" finds any call of fit.
 * @param {string} query
 */
function queryPatterns(query) {
  const longest = 200;
  const words = foldText(query).slice(0, longest).replace(/(?<=\w\()\)/g, " ").split(/[\s"“”]+/).filter(Boolean);
  return { words: words.map(termPattern), phrase: termPattern(words.join(" ")), typed: words.join(" ") };
}

/**
 * @param {string} text
 * @param {RegExp} pattern
 */
function holds(text, pattern) {
  return text.search(pattern) >= 0;
}

/**
 * @param {IndexedPage[]} pages
 * @returns {Searchable[]}
 */
function searchable(pages) {
  return pages.flatMap(([href, page, sections]) =>
    sections.map(([anchor, title, text], index) => {
      const heading = title || page;
      // The page's title leads to its first section, whose heading may be another.
      const names = index === 0 && heading !== page ? `${heading}\n${page}` : heading;
      return {
        href: index === 0 && heading === page ? href : `${href}#${encodeURIComponent(anchor)}`,
        page,
        heading,
        text,
        folded: [names, text, page].map(foldText),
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
  const { words, phrase, typed } = queryPatterns(query);
  /** @type {{section: Searchable, score: number}[]} */
  const found = [];
  for (const section of sections) {
    const [heading = "", text = "", page = ""] = section.folded;
    let own = 0;
    const hasAll = words.every((word) => (holds(heading, word) || holds(text, word) ? ++own : holds(page, word)));
    if (!hasAll || !own) continue;
    const inHeading = words.filter((word) => holds(heading, word)).length;
    const isHeading = heading.split("\n").some((name) => name.match(phrase)?.[0] === name);
    const mentions = text.split(typed, 5).length - 1;
    const score = 10 * inHeading + (isHeading ? 10 : 0) + (holds(page, phrase) ? 3 : 0) + own + mentions;
    found.push({ section, score });
  }
  return found.sort((a, b) => b.score - a.score).map(({ section }) => section);
}

/**
 * Return about `length` characters around the first match, with each match marked: those of the
 * whole query if there are any, or else those of its words.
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
  const { words, phrase } = queryPatterns(query);
  for (const pattern of holds(folded, phrase) ? [phrase] : words) {
    for (const { 0: word, index: at } of folded.matchAll(pattern)) {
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
