/* exported readNumber, isAccepted */

/** @typedef {{values: number[], tolerance: number}} Accepted */

/**
 * Read what a reader typed: 0.5, .5, 0,5, 5e-1, −1/2 or 3 2/3. Anything else gives NaN.
 * @param {string} text
 * @returns {number}
 */
function readNumber(text) {
  const plain = text.trim().replace(/[−–]/g, "-").replaceAll(",", ".");
  const mixed = /^([+-]?)(\d+) +(\d+) *\/ *(\d+)$/.exec(plain);
  if (mixed) return Number(`${mixed[1]}1`) * (Number(mixed[2]) + Number(mixed[3]) / Number(mixed[4]));
  const parts = plain.split("/").map((part) => part.trim());
  const decimal = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
  if (parts.length > 2 || !parts.every((part) => decimal.test(part))) return NaN;
  return Number(parts[0]) / Number(parts[1] ?? 1);
}

/**
 * Compare a typed number with the values that the build accepts. 1,200 may mean 1.2 or 1200,
 * and counts as whichever is right.
 * @param {string} text
 * @param {Accepted} accepted
 * @returns {boolean}
 */
function isAccepted(text, accepted) {
  const readings = [text];
  if (/^\s*[+−-]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?\s*$/.test(text)) readings.push(text.replaceAll(",", ""));
  return readings
    .map(readNumber)
    .some((typed) => accepted.values.some((value) => Math.abs(typed - value) <= accepted.tolerance));
}
