// The commands that touch stored data. Their code is loaded only when one runs, so that `solve` starts quickly.
import type { Command, Option } from './command-line.js';

const actions = (): Promise<typeof import('./data-actions.js')> => import('./data-actions.js');
const data: Option = { value: 'dir', help: 'the data folder', default: './data', env: 'OUTJUDGE_DATA' };

export const serverCommands: Command[] = [
  {
    name: 'serve',
    args: [],
    help: 'run the judge',
    options: {
      data,
      port: { value: 'port', help: '0 picks a free one', default: '3000', env: 'OUTJUDGE_PORT' },
      host: { value: 'host', help: '0.0.0.0 opens it to the network', default: '127.0.0.1', env: 'OUTJUDGE_HOST' },
      'trust-proxy': {
        value: 'count',
        help: 'how many proxies stand in front',
        default: '0',
        env: 'OUTJUDGE_TRUST_PROXY',
      },
      threads: {
        value: 'count',
        help: 'for each kind of work; 0 goes by cores and memory',
        default: '0',
        env: 'OUTJUDGE_THREADS',
      },
      'no-rate-limits': { help: 'switch the rate limits off', env: 'OUTJUDGE_NO_RATE_LIMITS' },
    },
    async run(given): Promise<void> {
      const options = {
        data: given.text('data'),
        port: given.number('port', 0, 65_535),
        host: given.text('host'),
        trustProxy: given.number('trust-proxy', 0, 9),
        pool: { threads: given.number('threads', 0, 256) || undefined },
        rateLimits: !given.isOn('no-rate-limits'),
      };
      await (await import('./serve.js')).serve(options);
    },
  },
  {
    name: 'user add',
    args: ['<name>'],
    help: 'add a user; the password comes from a prompt or standard input',
    options: { data, admin: { help: 'make the user an admin' } },
    run: async (given, name) => (await actions()).userAdd(given.text('data'), name, given.isOn('admin')),
  },
  {
    name: 'user password',
    args: ['<name>'],
    help: "set a user's password",
    options: { data },
    run: async (given, name) => (await actions()).userPassword(given.text('data'), name),
  },
  {
    name: 'user token',
    args: ['<name>'],
    help: 'print a new API token',
    options: { data },
    run: async (given, name) => (await actions()).userToken(given.text('data'), name),
  },
  {
    name: 'backup',
    args: ['<file>'],
    help: 'write a consistent copy of the data, even while serving',
    options: { data },
    run: async (given, file) => (await actions()).backup(given.text('data'), file),
  },
  {
    name: 'restore',
    args: ['<file>'],
    help: 'put a backup in place of the data, which is kept',
    options: { data },
    run: async (given, file) => (await actions()).restoreBackup(given.text('data'), file),
  },
];
