/* exported first, all */

/**
 * Return the first element under `root` that matches. The templates guarantee one.
 * @template {Element} [T=HTMLElement]
 * @param {ParentNode} root
 * @param {string} selector
 * @returns {T}
 */
function first(root, selector) {
  return /** @type {T} */ (root.querySelector(selector));
}

/**
 * @template {Element} [T=HTMLElement]
 * @param {ParentNode} root
 * @param {string} selector
 * @returns {T[]}
 */
function all(root, selector) {
  return /** @type {T[]} */ ([...root.querySelectorAll(selector)]);
}
