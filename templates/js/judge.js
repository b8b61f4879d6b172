/* exported judge, worst, advice */

/**
 * @typedef {object} Accepted What the build counts as one number.
 * @property {number[]} values The number and its roundings.
 * @property {number} tolerance How far from one of those is still right.
 * @property {number[]} [within] The least and greatest that round to it, if the author gave it rounded.
 * @property {number[]} [close] Roundings that are too coarse.
 * @property {string} [unit] If the author gave one.
 */
/** @typedef {{items: Answer[], ordered: boolean, list?: boolean}} Items A point or a list if ordered, else a set. */
/** @typedef {string | Accepted | Items} Answer */
/** @typedef {"right" | "close" | "wrong" | "unclear"} Outcome */

/** @type {Outcome[]} */
const OUTCOMES = ["right", "close", "wrong", "unclear"];
const LONGEST_ANSWER = 500;
const PLURALS = [["", "s"], ["", "es"], ["y", "ies"], ["um", "a"], ["is", "es"], ["us", "i"], ["ix", "ices"], ["ex", "ices"]];
const NOTHING = /^(none|nothing|(the )?empty( set| list)?|[∅ø]|\{ ?\}|\[ ?\]|\( ?\))$/;
// Each is tried in turn, since a comma may also mark decimals, and a slash may also divide.
const SEPARATORS = [/^[;|]/, /^(, and |, | and | & )/, /^(, and |,| and | & )/, /^ and /, /^,? /, /^\//];

/** @type {(outcomes: Outcome[]) => Outcome} */
const best = (outcomes) => OUTCOMES.find((each) => outcomes.includes(each)) ?? "unclear";

/**
 * Return the outcome of several parts that must all be right.
 * @param {Outcome[]} outcomes
 * @returns {Outcome}
 */
function worst(outcomes) {
  return [...OUTCOMES].reverse().find((each) => outcomes.includes(each)) ?? "right";
}

/**
 * Return a text in lower case, with single spaces, plain signs and no final period.
 * @param {string} text
 */
function tidy(text) {
  return text
    .replace(/[²³]/g, "^$&")
    .replace(/[¼-¾⅐-⅞]/g, " $&")
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[−‐–—]/g, "-")
    .replace(/[×·⋅]/g, "*")
    .replaceAll("**", "^")
    .replace(/[÷⁄]/g, "/")
    .replace(/[‘’]/g, "'")
    .replace(/\\?\b(inf|infty|infinity|oo)\b/g, "∞")
    .replace(/\s+/g, " ")
    .trim()
    .replace(/(?<=.) ?[.。]$/, "");
}

/**
 * Return a text without the "k =" or "c1 ≈" that leads it.
 * @param {string} text
 */
function unnamed(text) {
  return text.replace(/^(?!not?\b)(\p{L}[\p{L}\p{N}_ ]*(\([\p{L}\p{N}, ]*\))? ?[=≈:]|[=≈]|it is |it's ) ?/u, "");
}

/** @type {(one: string, other: string) => boolean} */
function isSameWord(one, other) {
  const [short, long] = [one, other].sort((a, b) => a.length - b.length);
  /** @type {(singular: string, plural: string) => boolean} */
  const isPlural = (singular, plural) =>
    /\p{L}{3}$/u.test(singular) &&
    PLURALS.some(([end, ends]) => singular.endsWith(end) && plural === singular.slice(0, singular.length - end.length) + ends);
  return one === other || isPlural(short, long) || isPlural(long, short);
}

/**
 * Reduce words to what matters: not their quotes, hyphens, spacing or article.
 * @param {string} text
 */
function essence(text) {
  return text
    .replace(/^["'“„](.+)["'”“]$/, "$1")
    .replace(/(?<=\p{L})-(?=\p{L})/gu, " ")
    .replace(/^(an?|the) (?=\p{L}{2}|\p{L} \p{L}{2})/u, "")
    .replace(/ ?([^\p{L}\p{M}\p{N} ]) ?/gu, "$1");
}

/** @type {(typed: string, answer: string) => Outcome} */
function judgeWords(typed, answer) {
  const wanted = essence(tidy(answer));
  if ([typed, unnamed(typed)].some((each) => isSameWord(essence(each), wanted))) return "right";
  return /[\p{L}\p{N}∞]/u.test(typed) || !/[\p{L}\p{N}∞]/u.test(wanted) ? "wrong" : "unclear";
}

/** @type {(typed: string, answer: Accepted) => Outcome} */
function judgeNumber(typed, { values, tolerance, within, close = [], unit: wanted }) {
  /** @type {(reading: Reading) => Outcome} */
  function outcome({ value, unit, endsInZero }) {
    const isAmong = (/** @type {number[]} */ numbers) => numbers.some((each) => Math.abs(value - each) <= tolerance);
    if (unit && wanted && !isSameWord(unit, wanted)) return "wrong";
    if (isAmong(values) || (within && within[0] <= value && value <= within[1])) return "right";
    return isAmong(close) && !endsInZero ? "close" : "wrong";
  }
  if (/^-?∞$/.test(unnamed(typed))) return "wrong";
  // In "7/3 ≈ 2.3" one side may be coarse, but none may be wrong.
  const sides = unnamed(typed).split(/ ?[=≈] ?/).map((side) => best(readNumbers(side).map(outcome)));
  return worst(sides) === "close" ? best(sides) : worst(sides);
}

/**
 * Split a text where a separator stands outside all brackets.
 * @param {string} text
 * @param {RegExp} separator
 */
function split(text, separator) {
  const pieces = [""];
  for (let at = 0, depth = 0; at < text.length; at++) {
    const found = depth ? null : separator.exec(text.slice(at));
    if (found) {
      pieces.push("");
      at += found[0].length - 1;
      continue;
    }
    depth += Number("({[".includes(text[at])) - Number(")}]".includes(text[at]));
    pieces[pieces.length - 1] += text[at];
  }
  return pieces.map((piece) => piece.trim()).filter(Boolean);
}

/** @type {(answer: Answer) => Answer[]} */
const leaves = (answer) => (typeof answer === "object" && "items" in answer ? answer.items.flatMap(leaves) : [answer]);

/** @type {(typed: string, answer: Items) => Outcome} */
function judgeItems(typed, answer) {
  const { items, ordered } = answer;
  const isPoint = ordered && !answer.list;
  const text = unnamed(typed).replace(/([)}]) ?([({])/g, "$1, $2");
  if (NOTHING.test(text) && !isPoint && !items.includes(text)) return items.length ? "wrong" : "right";
  const isWrapped = /^[({[].*[)}\]]$/.test(text) && split(text, /^[^({[]/).join("") === text;
  const lists = (isWrapped ? [text.slice(1, -1), text] : [text]).flatMap((inside) => [
    ...SEPARATORS.map((separator) => split(inside, separator)),
    ...(/^\p{L}+$/u.test(inside) ? [[...inside]] : []), // as in "BCD"
  ]);
  const fitting = new Map(lists.filter((list) => list.length === items.length).map((list) => [list.join("\n"), list]));
  const outcomes = [...fitting.values()].map((list) => (ordered ? inOrder(list, items) : inAnyOrder(list, items)));

  const all = leaves(answer);
  const isNumeric = all.length > 0 && all.every((leaf) => typeof leaf !== "string");
  const isPoints = items.length > 0 && items.every((item) => typeof item === "object" && "items" in item && item.ordered);
  const flat = split(text, /^[,;]/);
  if (isPoints && flat.length === all.length) outcomes.push(inOrder(flat, all)); // without brackets
  if (items.length && outcomes.length) return best(outcomes);
  // A set or a list with too few or too many members is wrong. A point of another size is a misunderstanding.
  return isPoint || !(isNumeric ? /\d/ : /[\p{L}\p{N}]/u).test(text) ? "unclear" : "wrong";
}

/** @type {(pieces: string[], items: Answer[]) => Outcome} */
function inOrder(pieces, items) {
  return worst(items.map((item, at) => judgeOne(pieces[at], item)));
}

/** @type {(pieces: string[], items: Answer[]) => Outcome} */
function inAnyOrder(pieces, items) {
  const table = pieces.map((piece) => items.map((item) => judgeOne(piece, item)));
  if (table.some((row) => best(row) === "unclear")) return "unclear";
  const taken = new Set();
  const outcomes = table.map((row) => {
    const outcome = best(row.filter((_, at) => !taken.has(at)));
    taken.add(row.findIndex((each, at) => each === outcome && !taken.has(at)));
    return outcome === "unclear" ? "wrong" : outcome;
  });
  return worst(outcomes);
}

/** @type {(typed: string, answer: Answer) => Outcome} */
function judgeOne(typed, answer) {
  if (typeof answer === "string") return judgeWords(typed, answer);
  return "items" in answer ? judgeItems(typed, answer) : judgeNumber(typed, answer);
}

/**
 * Compare what a reader typed with the answers that the build accepts. Quizzes and practice both ask here.
 * @param {string} typed
 * @param {Answer[]} answers
 * @returns {Outcome}
 */
function judge(typed, answers) {
  if (typed.length > LONGEST_ANSWER) return "unclear";
  const outcomes = answers.map((answer) => judgeOne(tidy(typed), answer));
  // Under "answer: 2 | a pair", "4x" is a number that cannot be read, and not a wrong word.
  const isBadNumber = /\d/.test(typed) && best(outcomes) === "wrong" && outcomes.includes("unclear");
  return isBadNumber ? "unclear" : best(outcomes);
}

/**
 * Return what to tell a reader whose answer is neither right nor wrong. It gives nothing away.
 * @param {Outcome} outcome
 * @param {Answer} answer
 */
function advice(outcome, answer) {
  const numbers = /** @type {Accepted[]} */ (leaves(answer).filter((leaf) => typeof leaf !== "string"));
  if (outcome === "close") {
    const isSmall = numbers.some(({ values: [value] }) => value && Math.abs(value) < 0.1);
    return isSmall ? "Close. Give two significant digits." : "Close. Give two decimals.";
  }
  if (typeof answer === "string") return "That was not understood. Type a word.";
  if (!("items" in answer)) return "That was not understood. Type a number or a fraction.";
  if (answer.list) return "That was not understood. Put commas between the items.";
  return "That was not understood. Put commas between the parts, and brackets around each point or cluster.";
}
