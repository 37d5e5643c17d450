// Makes a fresh clone runnable: installs when node_modules is missing or older than the lock file, and builds.
import { spawnSync } from 'node:child_process';
import { statSync } from 'node:fs';

const changedAt = (file) => statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;
const stale = changedAt('node_modules/.package-lock.json') < changedAt('package-lock.json');

// `npm ci` builds too, through the `prepare` script.
const command = stale ? 'npm ci --include=dev' : 'npm run --silent build';
process.exit(spawnSync(command, { shell: true, stdio: 'inherit' }).status ?? 1);
