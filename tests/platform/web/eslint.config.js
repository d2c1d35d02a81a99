// Run from the project's root.
import js from '@eslint/js';
import globals from 'globals';
import typescript from 'typescript-eslint';

export default [
  { ignores: ['**/dist'] },
  js.configs.recommended,
  ...typescript.configs.recommended.map((config) => ({ ...config, files: ['**/*.ts'] })),
  {
    // The tests, too, hold code that runs in the page.
    languageOptions: {
      globals: { ...globals.browser, FaceMesh: 'readonly', SelfieSegmentation: 'readonly' },
    },
    rules: {
      'curly': 'error',
      'eqeqeq': 'error',
      'max-len': ['error', { code: 100 }],
      'no-shadow': 'error',
      'no-var': 'error',
      'prefer-const': 'error',
      'no-restricted-properties': [
        'error',
        ...['innerHTML', 'outerHTML', 'insertAdjacentHTML'].map((property) => (
          { property, message: 'A pack\'s words are text, never markup.' })),
      ],
    },
  },
  { files: ['tests/**'], languageOptions: { globals: globals.node } },
];
