// Joins the compiled code into a few files: they load in a fraction of the time and memory, and V8 inlines constants
// and tables only within a module, which makes the solvers much faster. What is imported on demand stays on demand.
import { build } from 'rolldown';

const dir = 'dist/bundle';

await build([
  {
    platform: 'node',
    input: 'dist/server/cli/main.js',
    // These find a binary or a worker beside their own files.
    external: ['better-sqlite3', '@node-rs/argon2', 'piscina'],
    // The templates are compiled already.
    resolve: { alias: { handlebars: 'handlebars/runtime.js' } },
    // CommonJS spares the start of Node's ES module loader.
    output: {
      dir,
      format: 'cjs',
      entryFileNames: 'outjudge.cjs',
      chunkFileNames: '[name].cjs',
      comments: { jsdoc: false },
      // V8 keeps each file's text, at twice the size if one character of it is beyond Latin-1.
      minify: { compress: false, mangle: false, codegen: { removeWhitespace: false, asciiOnly: true } },
    },
  },
  { platform: 'node', input: 'dist/server/sandbox/worker.js', output: { file: `${dir}/worker.mjs` } },
  {
    platform: 'node',
    input: 'dist/server/packages/thread.js',
    output: { dir: `${dir}/package-reader`, entryFileNames: '[name].mjs', chunkFileNames: '[name].mjs', minify: true },
  },
]);
