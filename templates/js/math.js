/**
 * Make each formula that scrolls a stop for the Tab key, which not every browser does unasked,
 * and give its width to the style sheet, which fits it to the paper.
 */
function reachWideFormulas() {
  const selector = ".formula, .long-formula";
  const observer = new ResizeObserver((changes) => {
    for (const { target } of changes) {
      const formula = /** @type {HTMLElement} */ (target.closest(selector));
      if (formula.scrollWidth > formula.clientWidth) {
        formula.setAttribute("tabindex", "0");
        formula.style.setProperty("--ems", String(formula.scrollWidth / parseFloat(getComputedStyle(formula).fontSize)));
      } else formula.removeAttribute("tabindex");
    }
  });
  for (const element of all(document, `${selector}, :is(${selector}) > math`)) observer.observe(element);
}

reachWideFormulas();
