/** Make each formula that scrolls a stop for the Tab key. Not every browser does so unasked. */
function reachWideFormulas() {
  const selector = ".formula, math.long";
  const observer = new ResizeObserver((changes) => {
    for (const { target } of changes) {
      const formula = target.closest(selector);
      if (!formula) continue;
      if (formula.scrollWidth > formula.clientWidth) formula.setAttribute("tabindex", "0");
      else formula.removeAttribute("tabindex");
    }
  });
  for (const element of all(document, `${selector}, .formula > math`)) observer.observe(element);
}

reachWideFormulas();
