// The commands that touch stored data. Their code is loaded only when one runs, so that `solve` starts quickly.
import { type Command, InvalidArgumentError, Option } from 'commander';

const actions = (): Promise<typeof import('./data-actions.js')> => import('./data-actions.js');

function numberUpTo(max: number): (text: string) => number {
  return (text) => {
    if (!/^\d+$/.test(text) || Number(text) > max)
      throw new InvalidArgumentError(`It must be a whole number from 0 to ${max}.`);
    return Number(text);
  };
}

function dataCommand(parent: Command, usage: string, description: string): Command {
  const data = new Option('--data <dir>', 'the data folder').default('./data').env('OUTJUDGE_DATA');
  return parent.command(usage).description(description).addOption(data);
}

/** Commander would take any value of a switch's variable as "on", even "0". */
function rateLimitsByEnvironment(): boolean {
  return !/^(1|true|yes|on)$/i.test(process.env.OUTJUDGE_NO_RATE_LIMITS ?? '');
}

export function addServerCommands(program: Command): void {
  dataCommand(program, 'serve', 'run the judge')
    .addOption(
      new Option('--port <port>', '0 picks a free one')
        .default(3000)
        .env('OUTJUDGE_PORT')
        .argParser(numberUpTo(65_535)),
    )
    .addOption(new Option('--host <host>', '0.0.0.0 opens it to the network').default('127.0.0.1').env('OUTJUDGE_HOST'))
    .addOption(
      new Option('--trust-proxy <count>', 'how many proxies stand in front')
        .default(0)
        .env('OUTJUDGE_TRUST_PROXY')
        .argParser(numberUpTo(9)),
    )
    .option('--no-rate-limits', 'switch the rate limits off (env: OUTJUDGE_NO_RATE_LIMITS=1)')
    .action(async (options) =>
      (await import('./serve.js')).serve({ ...options, rateLimits: options.rateLimits && rateLimitsByEnvironment() }),
    );

  const user = program.command('user').description('manage accounts');
  dataCommand(user, 'add <name>', 'add a user; the password comes from a prompt or standard input')
    .option('--admin', 'make the user an admin', false)
    .action(async (name, { data, admin }) => (await actions()).userAdd(data, name, admin));
  dataCommand(user, 'password <name>', "set a user's password").action(async (name, { data }) =>
    (await actions()).userPassword(data, name),
  );
  dataCommand(user, 'token <name>', 'print a new API token').action(async (name, { data }) =>
    (await actions()).userToken(data, name),
  );

  dataCommand(program, 'backup <file>', 'write a consistent copy of the data, even while serving').action(
    async (file, { data }) => (await actions()).backup(data, file),
  );
  dataCommand(program, 'restore <file>', 'put a backup in place of the data, which is kept').action(
    async (file, { data }) => (await actions()).restoreBackup(data, file),
  );
}
