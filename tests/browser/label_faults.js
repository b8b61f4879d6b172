(figure) => {
  const faults = new Set();
  const slider = figure.querySelector("[type=range]");
  const picks = [...figure.querySelectorAll("input[data-step]")];
  const steps = slider ? Number(slider.max) + 1 : picks.length;
  const heights = new Set();
  for (let step = 0; step < steps; step++) {
    if (slider) slider.dispatchEvent(new Event("input"), (slider.value = step));
    else picks[step].click();
    heights.add(figure.offsetHeight);
    for (const svg of figure.querySelectorAll(".stage .panel svg")) {
      const frame = svg.getBoundingClientRect();
      const labels = [...svg.querySelectorAll("text")]
        .filter((text) => text.textContent && text.checkVisibility({ opacityProperty: true }))
        .map((text) => [text.textContent, text.getBoundingClientRect()])
        .filter(([, box]) => box.width);
      labels.forEach(([name, a], at) => {
        const beyond = Math.max(frame.left - a.left, a.right - frame.right, frame.top - a.top, a.bottom - frame.bottom);
        if (beyond > 2) faults.add(`${name} is outside`);
        // A box is taller than its letters.
        for (const [other, b] of labels.slice(0, at)) {
          const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
          const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
          if (across > 1 && down > 4) faults.add(`${name} covers ${other} at step ${step}`);
        }
      });
    }
  }
  if (heights.size > 1) faults.add(`the height jumps: ${[...heights]}`);
  return [...faults];
}
