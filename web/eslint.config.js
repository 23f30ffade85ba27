// `npm run check` runs this from the repository's root, to reach the scripts shared with the pages.
import js from "@eslint/js";
import globals from "globals";
import ts from "typescript-eslint";

export default [
  js.configs.recommended,
  ...ts.configs.recommended,
  { languageOptions: { globals: globals.browser } },
  { files: ["web/*.js"], languageOptions: { globals: globals.node } },
];
