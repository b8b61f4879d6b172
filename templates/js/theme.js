// The switch between light and dark. Choosing what the system prefers follows the system again.
for (const button of all(document, ".theme-switch")) {
  const { dataset } = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)");
  const isDark = () => (dataset.theme ? dataset.theme === "dark" : system.matches);
  const show = () => button.setAttribute("aria-pressed", String(isDark()));

  button.addEventListener("click", () => {
    if (isDark() === system.matches) dataset.theme = isDark() ? "light" : "dark";
    else delete dataset.theme;
    remember("theme", dataset.theme ?? null);
    show();
  });
  system.addEventListener("change", show);
  whenStorageIsReady(show);
}
