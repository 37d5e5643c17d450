// Runs the `outjudge` commands that touch stored data, and reaches a served judge as a user would.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { createClient } from './client.js';
import { asPerson, PASSWORD, type Person } from './judge.js';
import { OUTJUDGE, type Served, serve } from './process.js';

export async function outjudge(args: string[], input: string | Buffer = '', [command, ...before] = OUTJUDGE) {
  const child = spawn(command!, [...before, ...args]);
  child.stdin.end(input);
  const [stdout, stderr, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  return { status, stdout, stderr };
}

/** `wrapper` is a command to run it under, such as `prlimit`. */
export function serveFolder(data: string, wrapper: string[] = []): Promise<Served> {
  return serve([...wrapper, ...OUTJUDGE, 'serve', '--port', '0', '--no-rate-limits', '--data', data]);
}

/** Creates an account on the registration page, or at the set-up link, and makes it an API token. */
export async function signUp(url: () => string, username: string, path = '/register'): Promise<Person> {
  const client = createClient(url);
  const { status } = await client.post(path, { username, password: PASSWORD });
  if (status !== 303) throw new Error(`No account for ${username}: ${status}`);
  client.token = /id="new-token"[^>]*>(\w+)/.exec((await client.post('/account/tokens')).text)![1];
  return asPerson(client, 0, username);
}

export function setupPathOf(served: Served): string {
  return /\/setup\/\w+/.exec(served.log())![0];
}
