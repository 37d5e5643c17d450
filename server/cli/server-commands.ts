// The commands that touch stored data. Their code is loaded only when one runs, so that `solve` starts quickly.
import { type Command, Option } from 'commander';
import { wholeNumber } from './usage.js';

const SWITCHED_ON = /^(1|true|yes|on)$/i;

interface DataOptions {
  data: string;
}

interface ServeOptions extends DataOptions {
  port: number;
  host: string;
  trustProxy: number;
  threads: number;
  rateLimits: boolean;
  sandbox: boolean;
}

const actions = (): Promise<typeof import('./data-actions.js')> => import('./data-actions.js');

/** An option that an environment variable can set too. */
function setting(flags: string, variable: string, fallback: string | number, help: string): Option {
  return new Option(flags, help).env(variable).default(fallback);
}

function dataCommand(parent: Command, usage: string, help: string): Command {
  return parent
    .command(usage)
    .description(help)
    .addOption(setting('--data <dir>', 'OUTJUDGE_DATA', './data', 'the data folder'));
}

export function addServerCommands(program: Command): void {
  const port = setting('--port <port>', 'OUTJUDGE_PORT', 3000, '0 picks a free one');
  const proxies = setting('--trust-proxy <count>', 'OUTJUDGE_TRUST_PROXY', 0, 'how many proxies stand in front');
  const threads = setting('--threads <count>', 'OUTJUDGE_THREADS', 0, 'for each kind of work; 0 goes by the machine');
  dataCommand(program, 'serve', 'run the judge')
    .addOption(port.argParser(wholeNumber(0, 65_535)))
    .addOption(setting('--host <host>', 'OUTJUDGE_HOST', '127.0.0.1', '0.0.0.0 opens it to the network'))
    .addOption(proxies.argParser(wholeNumber(0, 9)))
    .addOption(threads.argParser(wholeNumber(0, 256)))
    .option('--no-rate-limits', 'switch the rate limits off (env: OUTJUDGE_NO_RATE_LIMITS=1)')
    .option('--no-sandbox', "give problems' own programs all the judge's rights (env: OUTJUDGE_NO_SANDBOX=1)")
    .action(serve);

  const user = program.command('user').description('manage accounts, even while serving');
  dataCommand(user, 'add <name>', 'add a user; the password comes from a prompt or standard input')
    .option('--admin', 'make the user an admin', false)
    .action(async (name: string, { data, admin }: DataOptions & { admin: boolean }) =>
      (await actions()).userAdd(data, name, admin),
    );
  dataCommand(user, 'password <name>', "set a user's password").action(async (name: string, { data }: DataOptions) =>
    (await actions()).userPassword(data, name),
  );
  dataCommand(user, 'token <name>', 'print a new API token').action(async (name: string, { data }: DataOptions) =>
    (await actions()).userToken(data, name),
  );

  dataCommand(program, 'backup <file>', 'write a consistent copy of the data, even while serving').action(
    async (file: string, { data }: DataOptions) => (await actions()).backup(data, file),
  );
  dataCommand(program, 'restore <file>', 'put a backup in place of the data, which is kept').action(
    async (file: string, { data }: DataOptions) => (await actions()).restoreBackup(data, file),
  );
}

/** Commander would take any value of a variable for "on", even 0. */
function isSet(variable: string): boolean {
  return SWITCHED_ON.test(process.env[variable] ?? '');
}

async function serve({ threads, rateLimits, sandbox, ...options }: ServeOptions): Promise<void> {
  const server = await import('./serve.js');
  await server.serve({
    ...options,
    pool: { threads: threads || undefined, sandbox: sandbox && !isSet('OUTJUDGE_NO_SANDBOX') },
    rateLimits: rateLimits && !isSet('OUTJUDGE_NO_RATE_LIMITS'),
  });
}
