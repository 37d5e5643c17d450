import { createInterface } from 'node:readline/promises';
import { Writable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { decode } from '../../solvers/decode.js';
import { Refusal } from '../refusal.js';

/** From a hidden prompt, or the first line of standard input when that is not a terminal. */
export async function readPassword(): Promise<string> {
  if (!process.stdin.isTTY) return decode(await buffer(process.stdin)).split(/\r?\n/)[0] ?? '';
  const noEcho = new Writable({ write: (_chunk, _encoding, done) => done() });
  const terminal = createInterface({ input: process.stdin, output: noEcho, terminal: true });
  const lines = terminal[Symbol.asyncIterator]();
  async function ask(prompt: string): Promise<string> {
    process.stderr.write(prompt);
    const { done, value } = await lines.next();
    process.stderr.write('\n');
    if (done) throw new Refusal('No password was given.');
    return value;
  }
  try {
    const password = await ask('Password: ');
    if (password !== (await ask('Again: '))) throw new Refusal('The two passwords differ.');
    return password;
  } finally {
    terminal.close();
  }
}
