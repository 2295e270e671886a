import js from "@eslint/js";
import globals from "globals";

// Run from the top of the repository, so that it reaches all the tests.
export default [js.configs.recommended, { languageOptions: { globals: globals.node } }];
