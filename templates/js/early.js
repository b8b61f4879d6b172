// Runs in the head, before the first paint, so that the page never flashes or shifts.
document.documentElement.classList.add("js");
whenStorageIsReady(() => {
  if (recall("theme")) document.documentElement.dataset.theme = recall("theme");
});
