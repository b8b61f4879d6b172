// Goes through every view and step of a lone figure, and returns what does not fit the window.
async () => {
  const faults = new Set();
  const one = (selector) => document.querySelector(selector);
  const all = (selector) => [...document.querySelectorAll(selector)];
  const isSeen = (element) => element.checkVisibility({ visibilityProperty: true });

  function check(when) {
    for (const element of [document.documentElement, ...all("figure div, figure ol")].filter(isSeen)) {
      const scrolls = element === document.documentElement || /auto|scroll/.test(getComputedStyle(element).overflow);
      const past = Math.max(element.scrollHeight - element.clientHeight, element.scrollWidth - element.clientWidth);
      if (scrolls && past > 0) faults.add(`${when}: ${element.className} by ${past}`);
    }
    const room = one(".plots").getBoundingClientRect();
    for (const panel of all(".plots [role=img]").filter(isSeen)) {
      const box = panel.getBoundingClientRect();
      if (box.top < room.top - 1 || box.bottom > room.bottom + 1) faults.add(`${when}: a drawing covers the words`);
    }
  }

  function play() {
    const slider = one("[type=range]");
    for (let step = 0; slider && step <= Number(slider.max); step++) {
      slider.value = step;
      slider.dispatchEvent(new Event("input"));
      check("playing");
    }
    for (const button of all("input[data-step]")) button.click(), check("picking");
  }

  if (one(".practicing")) {
    for (let turn = 0; turn < 100 && !one(".finished"); turn++) {
      check("practicing");
      one("[data-action=check]").click();
      check("checking");
      one("[data-action=show]").click();
    }
    check("finished");
    one(".working > summary").click();
    await new Promise((done) => setTimeout(done, 50));
  }
  play();
  for (const choice of all(".choices input")) choice.click(), play();
  return [...faults];
};
