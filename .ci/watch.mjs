// `npm run dev`: compiles on every change, and restarts the judge when its code or a template changes.
import { spawn, spawnSync } from 'node:child_process';
import { watch } from 'node:fs';

const run = (...args) => spawn(process.execPath, args, { stdio: 'inherit' });

function serve() {
  for (const step of ['bundle', 'assets', 'templates'])
    spawnSync(process.execPath, [`.ci/${step}.mjs`], { stdio: 'inherit' });
  return run('dist/bundle/outjudge.cjs', 'serve', ...process.argv.slice(2));
}

const compiler = run('node_modules/typescript/bin/tsc', '-b', '.', '--watch', '--preserveWatchOutput');
let server = serve();
let timer;

function restart() {
  if (server.exitCode === null && server.signalCode === null)
    server.removeAllListeners('exit').once('exit', restart).kill();
  else server = serve();
}

for (const folder of ['dist/server', 'dist/solvers', 'views', 'problems']) {
  watch(folder, { recursive: true }, () => {
    clearTimeout(timer);
    timer = setTimeout(restart, 300);
  });
}

process.on('SIGTERM', () => {
  for (const child of [compiler, server]) child.kill();
  process.exit();
});
