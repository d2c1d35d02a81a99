// The build copies the npm package's facesticker.js beside these files.
export * from '../../../src/web/dist/types/index.js';
