import js from "@eslint/js";
import globals from "globals";

// Run from the top of the repository, so that it reaches the review's page.
export default [
  js.configs.recommended,
  { files: ["tests/**"], languageOptions: { globals: globals.node } },
  { files: ["src/**"], languageOptions: { sourceType: "script", globals: globals.browser } },
];
