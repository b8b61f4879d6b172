import { readdirSync, readFileSync } from "node:fs";
import js from "@eslint/js";
import globals from "globals";

const folder = "templates/js";

/** The scripts are joined into one, and each lists what it shares in an `exported` comment. */
function exportedBy(file) {
  const lists = readFileSync(`${folder}/${file}`, "utf8").matchAll(/\/\* exported ([^*]+)\*\//g);
  return [...lists].flatMap(([, names]) => names.trim().split(/[\s,]+/));
}

const scripts = readdirSync(folder).filter((file) => file.endsWith(".js"));
const shared = Object.fromEntries(scripts.flatMap(exportedBy).map((name) => [name, "readonly"]));

export default [
  { ignores: ["*", "!templates"] },
  {
    files: ["templates/**/*.js"],
    languageOptions: { sourceType: "script", globals: { ...globals.browser, ...shared } },
    rules: {
      ...js.configs.recommended.rules,
      eqeqeq: "error",
      "no-redeclare": ["error", { builtinGlobals: false }],
      "no-var": "error",
      "prefer-const": "error",
    },
  },
];
