/* exported bindPractice */

/**
 * @typedef {object} Task
 * @property {string} html
 * @property {number} step The step of the replay to show meanwhile.
 * @property {{answers: Accepted[], solution: string[], reason: string}[]} entries
 */

/**
 * Let the reader do each step, and compare it with the build's answers.
 * @param {HTMLElement} view
 * @param {Player} player
 * @param {Task[]} tasks
 * @param {string} problem The name under which progress is saved.
 */
function bindPractice(view, player, tasks, problem) {
  const form = first(view, ".task");
  const verdict = first(form, ".verdict");
  const working = /** @type {HTMLDetailsElement} */ (first(view, ".working"));
  const saved = `practice:${problem}`;
  let done = Math.min(Number(recall(saved)) || 0, tasks.length);

  const entries = () => all(form, ".entry");
  const inputs = (/** @type {ParentNode} */ root, selector = "input") =>
    /** @type {HTMLInputElement[]} */ (all(root, selector));

  /** Color each point as the reader has assigned it. */
  function preview() {
    for (const entry of all(form, ".assign")) {
      const dot = first(view, `.stage .dots [data-point="${entry.dataset.point}"]`);
      dot.dataset.c = inputs(entry, ":checked")[0]?.value ?? "0";
    }
  }

  function resume() {
    player.show(tasks[done]?.step ?? Infinity);
    preview();
  }

  function pose() {
    first(form, "div").innerHTML = tasks[done]?.html ?? "";
    form.classList.toggle("finished", done === tasks.length);
    view.classList.toggle("assigning", form.querySelector(".assign") !== null);
    resume();
  }

  /** @type {(count: number, words: string) => void} */
  function advance(count, words) {
    done = count;
    remember(saved, done || null);
    pose();
    say(done === tasks.length ? `${words} You have finished.` : words, "right");
    (all(form, ".task-title")[0] ?? first(form, "[data-action=again]")).focus();
  }

  /** @type {(words: string, tone?: string) => void} */
  function say(words, tone = "") {
    verdict.textContent = words;
    verdict.dataset.tone = tone;
  }

  /** @type {(entry: HTMLElement, tone: string, reason: string) => void} */
  function mark(entry, tone, reason) {
    entry.dataset.tone = tone;
    first(entry, ".reason").textContent = reason;
  }

  function check() {
    const tones = entries().map((entry, at) => {
      const { answers, reason } = tasks[done].entries[at];
      const typed = inputs(entry, ".field, :checked").map((input) => input.value.trim());
      const complete = typed.length === answers.length && typed.every(Boolean);
      const right = complete && typed.every((text, field) => isAccepted(text, answers[field]));
      const tone = right ? "right" : complete ? "wrong" : "";
      mark(entry, tone, tone === "wrong" ? reason : "");
      return tone;
    });
    if (tones.includes("wrong")) say("Not yet. The reason is under each wrong entry.", "wrong");
    else if (tones.includes("")) say("Fill in every entry first.");
    else advance(done + 1, "Right.");
  }
  first(form, "[data-action=check]").addEventListener("click", check);
  form.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !(event.target instanceof HTMLInputElement)) return;
    event.preventDefault();
    check();
  });
  first(form, "[data-action=show]").addEventListener("click", () => {
    entries().forEach((entry, at) => {
      const { solution, reason } = tasks[done].entries[at];
      inputs(entry).forEach((input, field) => {
        if (input.type === "radio") input.checked = input.value === solution[0];
        else input.value = solution[field];
      });
      mark(entry, "", reason);
    });
    preview();
    say("Here is this step, with the reasons. Press Check to go on.");
  });
  first(form, "[data-action=again]").addEventListener("click", () => advance(0, ""));
  form.addEventListener("change", preview);

  // A tap on a point gives it to the next cluster.
  first(view, ".stage .plot").addEventListener("click", (event) => {
    const point = /** @type {Element} */ (event.target).closest("[data-point]")?.getAttribute("data-point");
    const options = inputs(form, `[data-point="${point}"] input`);
    if (working.open || !options.length) return;
    options[(options.findIndex((option) => option.checked) + 1) % options.length].click();
  });

  // The worked solution turns the exercise into an ordinary replay.
  working.addEventListener("toggle", () => {
    view.classList.toggle("practicing", !working.open);
    if (working.open) player.show(player.step);
    else resume();
  });
  view.classList.toggle("practicing", !working.open);
  pose();
}
