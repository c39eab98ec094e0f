// `npm run lint` runs ESLint from the top of the repository, so that it reaches the grammar too.
import js from "@eslint/js";
import globals from "globals";
import ts from "typescript-eslint";

const treeSitterWords = "alias blank choice field grammar optional prec repeat repeat1 seq sym token".split(" ");

export default ts.config(
  js.configs.recommended,
  {
    files: ["**/*.ts"],
    extends: [ts.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: { "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }] },
  },
  { files: ["**/*.mjs"], languageOptions: { globals: globals.node } },
  {
    files: ["grammar/**/*.js"],
    languageOptions: {
      globals: { ...globals.commonjs, ...Object.fromEntries(treeSitterWords.map((word) => [word, "readonly"])) },
    },
    rules: { "no-unused-vars": ["error", { argsIgnorePattern: "^[_$]" }] },
  },
);
