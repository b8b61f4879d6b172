// Run a check on each figure at each of its steps, and return what it reports, by figure.
(source) => {
  const check = eval(source);
  const found = {};
  for (const figure of document.querySelectorAll("figure.replay")) {
    const slider = figure.querySelector("[type=range]");
    const picks = [...figure.querySelectorAll("input[data-step]")];
    const faults = new Set();
    for (let step = 0; step < (slider ? Number(slider.max) + 1 : picks.length); step++) {
      if (slider) slider.dispatchEvent(new Event("input"), (slider.value = step));
      else picks[step].click();
      for (const fault of check(figure)) faults.add(fault);
    }
    if (faults.size) found[figure.id] = [...faults];
  }
  return found;
}
