// Joins the compiled solvers into one file for the command line and one for the pool. One file loads in a fraction
// of the time, and V8 inlines constants and tables only within a module, which makes the solvers much faster.
import { build } from 'rolldown';

const shared = {
  platform: 'node',
  // What a command imports on demand is the server, which runs as it was compiled.
  plugins: [{ name: 'leave-server-out', resolveDynamicImport: () => false }],
};

await build([
  {
    ...shared,
    input: 'dist/server/cli/main.js',
    // CommonJS spares the start of Node's ES module loader.
    output: { file: 'dist/server/cli/main.cjs', format: 'cjs', comments: { jsdoc: false } },
  },
  { ...shared, input: 'dist/solvers/worker.js', output: { file: 'dist/solvers/worker.mjs' } },
]);
