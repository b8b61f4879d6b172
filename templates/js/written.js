/**
 * Keep what the reader writes for an open question, until the note's answers are reset.
 * @param {HTMLElement} form
 */
function startWritten(form) {
  const key = `quiz:${form.dataset.written}`;
  /** @type {HTMLTextAreaElement} */
  const box = first(form, ".quiz-written");
  box.addEventListener("input", () => remember(key, box.value || null));
  whenStorageIsReady(() => (box.value = recall(key) ?? box.value));
  (form.closest(".note") ?? document).querySelector(".quiz-score button")?.addEventListener("click", () => {
    box.value = "";
    remember(key, null);
    form.querySelector(".quiz-answer")?.removeAttribute("open");
  });
}

all(document, "[data-written]").forEach(startWritten);
