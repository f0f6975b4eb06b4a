import js from '@eslint/js';
import globals from 'globals';

export default [
  { ignores: ['build/', '.cache/'] },
  js.configs.recommended,
  { rules: { eqeqeq: 'error', 'no-var': 'error', 'prefer-const': 'error' } },
  { files: ['web/**'], languageOptions: { globals: { ...globals.browser, BUILD_NAME: 'readonly', ICON_PATHS: 'readonly' } } },
  { files: ['scripts/**', 'tests/**', 'web/build*.js'], languageOptions: { globals: globals.node } },
  // Browser tests hold functions that run in the page.
  { files: ['tests/browser/**', 'tests/support/browser.js', 'tests/bench/ui/**'], languageOptions: { globals: globals.browser } },
  {
    files: ['tests/bench/peer/*.{js,jsx}'],
    languageOptions: { globals: globals.browser, parserOptions: { ecmaFeatures: { jsx: true } } },
  },
];
