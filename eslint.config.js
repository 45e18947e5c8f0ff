// For all JavaScript in the repository: `npm run lint`.
import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["build/", "physbench-out/", "**/node_modules/"] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "no-eval": "error",
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  // A capture runs in a browser and in Node, so it may use neither's globals.
  {
    ignores: ["reports/page/**", "**/capture.mjs"],
    languageOptions: { globals: globals.node },
  },
  // The browser tests and the benchmark hand functions to the page.
  { files: ["reports/**", "benchmarks/bench/*.js"], languageOptions: { globals: globals.browser } },
];
