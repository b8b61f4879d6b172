// A table or a graph that is wider than the screen scrolls to what is active in each step.
document.addEventListener("step", ({ target }) => {
  for (const panel of all(/** @type {Element} */ (target), ".stage :is(.matrix, .graph).scroll")) {
    const active = all(panel, ':is(td, .graph-nodes > g)[data-look="active"]:not([data-gone])');
    if (!active.length || panel.scrollWidth <= panel.clientWidth) continue;
    const frame = panel.getBoundingClientRect();
    const start = panel.querySelector('[scope="row"]')?.getBoundingClientRect().right ?? frame.left;
    const boxes = active.map((each) => each.getBoundingClientRect());
    const left = Math.min(...boxes.map((box) => box.left));
    const right = Math.max(...boxes.map((box) => box.right));
    // What cannot be seen whole, such as a row, is left to the reader.
    if (right - left > frame.right - start) continue;
    if (left < start || right > frame.right) panel.scrollLeft += (left + right - start - frame.right) / 2;
  }
});
