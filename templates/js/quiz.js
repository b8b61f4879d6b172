/** @typedef {{given: string[], checked: boolean}} Attempt */
/** @typedef {string | Accepted | {items: (string | Accepted)[], ordered: boolean}} Answer */
/** @typedef {{tone: "right" | "wrong" | "", message: string}} Judgment */

/**
 * Reduce a text to what matters in an answer: not its case, its spacing or a final period.
 * @param {string} text
 */
function essence(text) {
  return text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[−‐–—]/g, "-")
    .replace(/[‘’]/g, "'")
    .replace(/(?<=\p{L})-(?=\p{L})/gu, " ")
    .replace(/\s+/g, " ")
    .replace(/ ?([^\p{L}\p{M}\p{N} ]) ?/gu, "$1")
    .trim()
    .replace(/(?<=.)[.。]$/, "");
}

/**
 * @param {string} typed
 * @param {Answer} answer
 * @returns {boolean}
 */
function matches(typed, answer) {
  if (typeof answer === "string") return essence(answer) === essence(typed);
  if ("values" in answer) return isAccepted(typed, answer);
  // Semicolons between the items leave the comma free to mark decimals.
  const between = typed.includes(";") ? /[;(){}[\]]| and / : /[,(){}[\]]| and /;
  const items = typed.split(between).filter((item) => item.trim());
  const has = (/** @type {Answer} */ wanted, /** @type {number} */ at) =>
    answer.ordered ? matches(items[at], wanted) : items.some((item) => matches(item, wanted));
  return items.length === answer.items.length && answer.items.every(has);
}

/**
 * @param {string} typed
 * @param {Answer[]} answers
 * @returns {Judgment}
 */
function judgeTyped(typed, answers) {
  if (!typed.trim()) return { tone: "", message: "Type an answer first." };
  if (answers.some((answer) => matches(typed, answer))) return { tone: "right", message: "Right." };
  const wantsNumber = answers.every((answer) => typeof answer !== "string" && "values" in answer);
  if (wantsNumber && Number.isNaN(readNumber(typed.replace(/,(?=\d{3})/g, "")))) {
    return { tone: "", message: "Type a number or a fraction." };
  }
  return { tone: "wrong", message: "Not quite. Try again." };
}

/**
 * @param {HTMLElement[]} options
 * @returns {Judgment}
 */
function judgeChosen(options) {
  const chosen = options.filter((option) => option.querySelector("label > input:checked"));
  const right = options.filter((option) => "right" in option.dataset);
  if (!chosen.length) return { tone: "", message: "Choose an answer first." };
  if (!chosen.every((option) => right.includes(option))) return { tone: "wrong", message: "Not quite." };
  if (chosen.length < right.length) return { tone: "wrong", message: "Not quite. There is more to choose." };
  return { tone: "right", message: "Right." };
}

/**
 * Make one question answerable, and return the function that resets it.
 * @param {HTMLElement} form
 * @param {() => void} onChange
 */
function startQuestion(form, onChange) {
  const key = `quiz:${form.dataset.key}`;
  const options = all(form, ".quiz-option");
  /** @type {HTMLInputElement[]} */
  const inputs = all(form, "input[name=choice], input[name=typed]");
  /** @type {HTMLDetailsElement} */
  const answer = first(form, ".quiz-answer");
  const { accepted } = form.dataset;

  /** @param {boolean} checked */
  function show(checked) {
    const judge = () => (accepted ? judgeTyped(inputs[0].value, JSON.parse(accepted)) : judgeChosen(options));
    const { tone, message } = checked ? judge() : { tone: "", message: "" };
    form.dataset.tone = tone;
    first(form, ".quiz-verdict").textContent = message;
    // Of two options, a wrong one gives the other away.
    const isSettled = tone === "right" || (tone && options.length === 2 && inputs[0].type === "radio");
    if (isSettled) answer.open = true;
    onChange();
  }

  /** @param {boolean} checked */
  function save(checked) {
    const given = inputs.filter((input) => accepted || input.checked).map((input) => input.value);
    remember(key, { given, checked });
    show(checked);
  }

  /** @param {Attempt | null} attempt */
  function restore(attempt) {
    const given = Array.isArray(attempt?.given) ? attempt.given : [];
    for (const input of inputs) {
      if (accepted) input.value = given[0] ?? "";
      else input.checked = given.includes(input.value);
    }
    show(attempt?.checked === true);
  }

  for (const input of inputs) input.addEventListener("input", () => save(false));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    save(true);
  });
  restore(recall(key));
  return () => {
    remember(key, null);
    answer.open = false;
    restore(null);
  };
}

/**
 * Start the questions of one note. The handout has many notes, each with its own score.
 * @param {HTMLElement} score
 */
function startQuiz(score) {
  const forms = all(score.closest(".note") ?? document, ".quiz[data-key]");
  const count = () => {
    const right = String(forms.filter((form) => form.dataset.tone === "right").length);
    const shown = first(score, "b");
    if (shown.textContent !== right) shown.textContent = right;
    first(score, "progress").setAttribute("value", right);
  };
  const resets = forms.map((form) => startQuestion(form, count));
  first(score, "button").addEventListener("click", () => resets.forEach((reset) => reset()));
}

all(document, ".quiz-score").forEach(startQuiz);
