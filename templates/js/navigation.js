// The menu works without this. It adds the reader's place among the headings, and closes itself.
for (const menu of all(document, "nav.menu")) {
  const links = all(menu, ".headings a");
  const headings = links.map((link) =>
    document.getElementById(decodeURIComponent(link.getAttribute("href")?.slice(1) ?? "")),
  );

  const markPlace = () => {
    const tops = headings.map((heading) => heading?.getBoundingClientRect().top ?? Infinity);
    const passed = tops.filter((top) => top < innerHeight / 3).length;
    links.forEach((link, index) => (link.ariaCurrent = index === passed - 1 ? "location" : null));
  };

  addEventListener("scroll", markPlace, { passive: true });
  menu.addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.closest("a") && menu.matches(":popover-open")) menu.hidePopover();
  });
}
