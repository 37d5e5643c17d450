// The built `outjudge` command as a process of its own.
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { packagePath } from '../../server/package-root.js';

export const OUTJUDGE = [process.execPath, packagePath('dist/bundle/outjudge.cjs')];

export interface Served {
  child: ChildProcess;
  url: string;
  /** All that it has printed, on both streams. */
  log(): string;
  /** Gives the exit status. */
  stop(signal?: NodeJS.Signals): Promise<number | null>;
}

/** Runs a command that prints "Listening on URL", such as `[...OUTJUDGE, 'serve', '--port', '0']`, and waits for that. */
export async function serve([command, ...args]: string[], env: NodeJS.ProcessEnv = process.env): Promise<Served> {
  const child = spawn(command!, args, { env, stdio: ['ignore', 'pipe', 'pipe'] });
  const exited = once(child, 'close');
  let log = '';
  const url = await new Promise<string>((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.on('data', (chunk) => {
        log += chunk;
        const address = /Listening on (\S+)\n/.exec(log)?.[1];
        if (address) resolve(address);
      });
    }
    exited.then(([status]) => reject(new Error(`It ended with status ${status}: ${log}`)), reject);
  });
  return {
    child,
    url,
    log: () => log,
    async stop(signal = 'SIGTERM') {
      child.kill(signal);
      return (await exited)[0];
    },
  };
}
