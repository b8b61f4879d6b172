/* exported readNumbers */

/** @typedef {{value: number, unit: string, endsInZero: boolean}} Reading */

const NUMBER_WORDS = "zero one two three four five six seven eight nine ten eleven twelve".split(" ");
// After a number, these change it or hedge it. Any other word is a unit.
const NO_UNITS = /^([eiknxyzπ]|pi|hundreds?|thousands?|[mb]illions?|dozens?|squared|cubed|half|halves|thirds?|quarters?|plus|minus|times|more|less|max|or|and|not?|ish)$/;
const UNIT = /(?<=[\d)]) ?((?:square )?\p{L}{2,}|(?<= )\p{L}|[mgs°$€£¥])(?:\^[23])?(?:(?: per |\/)\p{L}+)?$/u;

/**
 * Work out numbers with + - * / ^ √ and brackets. Anything else gives NaN.
 * @param {string} text
 */
function calculate(text) {
  const tokens = [...(text.match(/(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?|\S/g) ?? [])];
  const take = (/** @type {string} */ sign) => tokens[0] === sign && Boolean(tokens.shift());

  /** @returns {number} */
  function sum() {
    let value = product();
    while (tokens[0] === "+" || tokens[0] === "-") value += product();
    return value;
  }
  function product() {
    let value = signed();
    for (;;) {
      if (take("/")) value /= signed();
      else if (take("*") || tokens[0] === "(" || tokens[0] === "√") value *= signed();
      else return value;
    }
  }
  /** @returns {number} */
  function signed() {
    if (take("-")) return -signed();
    if (take("+")) return signed();
    const base = single();
    return take("^") ? base ** signed() : base;
  }
  /** @returns {number} */
  function single() {
    if (take("√")) return Math.sqrt(single());
    if (!take("(")) return Number(tokens.shift() ?? NaN);
    const value = sum();
    return take(")") ? value : NaN;
  }

  const value = sum();
  return tokens.length ? NaN : value;
}

/**
 * Return a text with decimal points and without thousands marks, in each way that it can be meant.
 * The decimal mark of the page's language is always that. The other mark may be either.
 * @param {string} text
 */
function spellings(text) {
  let other = ",";
  try {
    if ((1.5).toLocaleString(document.documentElement.lang).includes(",")) other = ".";
  } catch {
    // A language that the browser does not take counts as English.
  }
  const grouped = (/** @type {string} */ marks) => new RegExp(`(?<![\\d.,])[1-9]\\d{0,2}([${marks}]\\d{3})+(?![\\d/])`, "g");
  const joined = (/** @type {string} */ digits) => digits.replace(/\D/g, "");
  const spaced = text.replace(grouped(" '"), joined);
  return [spaced, spaced.replace(grouped(other), joined)].map((each) => each.replaceAll(",", "."));
}

/**
 * Return all that a typed number can mean, which is nothing if it cannot be read.
 * @param {string} typed In lower case, with single spaces and plain signs.
 * @returns {Reading[]}
 */
function readNumbers(typed) {
  const text = typed
    .replace(/^(about|approx\.?|approximately|roughly|around|~) ?/, "")
    .replace(/^[a-z]+/, (word) => (NUMBER_WORDS.includes(word) ? String(NUMBER_WORDS.indexOf(word)) : word))
    .replace(/^(-?)[$€£¥] ?/, "$1")
    .replaceAll("sqrt", "√");
  const percent = / ?(%|per ?cent)$/.exec(text);
  const ending = percent ?? UNIT.exec(text);
  const unit = percent ? "%" : (ending?.[1] ?? "");
  if (NO_UNITS.test(unit)) return [];
  return spellings(text.slice(0, ending?.index))
    .map((digits) => ({
      value: calculate(digits.replace(/(?<![\d.])(\d+) (\d+ ?\/ ?\d+)/g, "($1+$2)")),
      unit,
      endsInZero: /\.\d*0$/.test(digits),
    }))
    .flatMap((reading) => (percent ? [reading, { ...reading, value: reading.value / 100 }] : [reading]))
    .filter(({ value }) => Number.isFinite(value));
}
